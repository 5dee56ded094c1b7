# Can Megaspell grow with Magic, and still be a gamble?
#
#   spellcurve tune tune-megaspell
#
# As written, three stages are always the best chain, so a caster with Magic 100
# is no better than one with 30. Here the targets climb more slowly as Magic rises.

title: A megaspell that grows with Magic
systems: [megaspell, classic]
baseline: classic

vary:
  ladder: 100..600 step 10

set:
  # With a ladder of 300, Magic 30 meets the targets as written.
  megaspell.stage_target: ladder * stage // magic

checks:
  # A beginner stays about as strong as before, which was 12.6 a day.
  - run: megaspell/career
    metric: day
    stages: 1..3
    between: [10, 17]
  # Power has grown by mid-career, and at least doubled by its end.
  - run: megaspell/career
    metric: day
    stages: 8..12
    between: [17, 25]
  - run: megaspell/career
    metric: day
    stages: 18..20
    at_least: 25
  # The best chain fails at least a quarter of the time: 2 of a day's 8 casts.
  - run: megaspell/career
    metric: misfires
    at_least: 2
