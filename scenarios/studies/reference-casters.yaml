# How do the best-known kinds of caster compare, and what does each risk?
#
#   spellcurve compare reference-casters
#   spellcurve check reference-casters
#
# Each is a short script. To start your own from one: spellcurve init pact mine.star

title: Eight kinds of caster, and a fighter
systems: [classic, spell-points, roll-to-cast, magic-dice, spell-check, pact, fatigue, channelling, fighter]
baseline: fighter
trials: 2000

checks:
  # The classic magic-user starts behind the fighter...
  - run: classic/career
    metric: day
    stages: 1..3
    relative_to: fighter
    at_most: 100%
  # ...and is ahead from level 6 on.
  - run: classic/career
    metric: day
    stages: 6..20
    relative_to: fighter
    at_least: 100%
