# How many memory slots would keep Weird Opera level with the classic magic-user?
#
#   spellcurve tune tune-weird-opera
#
# As written, slots grow by one a level. That starts ahead of classic and falls
# ever further behind from level 5. This study lets them grow faster.

title: Weird Opera, level with classic
systems: [weird-opera, classic]
baseline: classic

vary:
  growth: 2..5 step 0.5
  lag: 0..16

set:
  # Never fewer slots than as written. A fraction rounds down.
  weird-opera.slots: bonus + max(level, growth * level - lag)

checks:
  - run: weird-opera/career
    metric: day
    stages: 4..14
    relative_to: classic
    between: [0.85, 1.15]
