# Do Weird Opera's builds change if big spells are worth more than their level?
#
#   spellcurve compare weird-opera-power
#   spellcurve run weird-opera-power
#   spellcurve check weird-opera-power
#
# A spell takes as many slots as its level. While it is also worth its level,
# any way of filling the slots is as good as another, and a tie goes to the
# bigger spells. The variants make power grow faster than level, for every
# system, which turns that preference into a real gain.

title: Weird Opera builds under linear and steeper power
systems: [weird-opera, classic]
baseline: classic

variants:
  steeper:
    yardstick.power: pow(size, 1.5)
  squared:
    yardstick.power: size * size

experiments:
  - run: weird-opera/build
    trials: 100000
    sweep: {level: 1..12}

checks:
  # With linear power, a 10th-level caster's 12 slots are worth 12 at best.
  - run: weird-opera/build
    set: {level: 10}
    metric: power
    between: [11.9, 12.1]
  # With squared power, nearly all of them hold 6th-level spells.
  - run: weird-opera/build
    set: {level: 10, yardstick.power: size * size}
    metric: slots_6
    at_least: 10
