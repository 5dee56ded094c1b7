# Would spells that come back in a short rest keep Weird Opera level with classic?
#
#   spellcurve compare homing-spells
#   spellcurve check homing-spells
#
# As written, a mage gains one slot a level and trails from level 5 on. These
# spells have wills of their own, so here they learn the way home.

title: Weird Opera with homing spells
systems: [weird-opera, classic]
trials: 2000

variants:
  homing spells:
    weird-opera.script: homing-spells

checks:
  # The mage starts ahead, and keeps up from level 4 to 13.
  - {run: weird-opera/career, variant: homing spells, metric: day, stages: 4..13, relative_to: classic, between: [85%, 115%]}
  # Later no rest is enough, since eight casts of level 6, the highest, are only 48.
  - {run: weird-opera/career, variant: homing spells, metric: day, stages: 14..20, relative_to: classic, between: [65%, 85%]}
