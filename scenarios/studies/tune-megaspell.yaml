# Can Megaspell grow with Magic, and still be a gamble?
#
#   spellcurve tune tune-megaspell
#
# As written, three stages are always the best chain, so a caster with Magic 100
# is no better than one with 30. Here Magic lowers every stage's target.

title: A megaspell that grows with Magic
systems: [megaspell, classic]
baseline: classic

vary:
  climb: 4..14
  relief: 2..12

set:
  # The target climbs with each stage, and drops by 1 for every so much Magic above 30.
  megaspell.stage_target: climb * stage - (magic - 30) // relief

checks:
  # A beginner stays about as strong as before, which was 12.6 a day.
  - run: megaspell/career
    metric: day
    stages: 1
    between: [10, 15]
  # Power has grown by mid-career, and at least doubled by its end.
  - run: megaspell/career
    metric: day
    stages: 10
    between: [17, 27]
  - run: megaspell/career
    metric: day
    stages: 20
    between: [30, 45]
  # The best chain fails at least a quarter of the time: 2 of a day's 8 casts.
  - run: megaspell/career
    metric: misfires
    between: [2, 8]
