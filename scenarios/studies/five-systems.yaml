# How do the five systems compare over a caster's career?
#
#   spellcurve compare five-systems
#   spellcurve check five-systems
#
# Every system plays the same twenty stages and the same adventuring day, beside
# the classic magic-user. `spellcurve describe yardstick` lists what that assumes.

title: Five magic systems over a career
systems: [wizardry, encyclopedia, spell-lists, megaspell, weird-opera, classic]
baseline: classic

checks:
  # Weird Opera starts ahead of the classic magic-user...
  - run: weird-opera/career
    metric: day
    stages: 1..3
    relative_to: classic
    at_least: 100%
  # ...and then falls behind for good.
  - run: weird-opera/career
    metric: day
    stages: 5..20
    relative_to: classic
    at_most: 100%
  # A megaspell caster's day is worth the same at every stage.
  - run: megaspell/career
    metric: day
    between: [12, 13]
