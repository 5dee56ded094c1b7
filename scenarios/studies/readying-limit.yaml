# How much rides on the two readings of the Encyclopedia's readying limit?
#
#   spellcurve compare readying-limit
#   spellcurve run readying-limit
#   spellcurve check readying-limit
#
# The worked example allows one copy of a spell level for each 10 x level points
# of Lore, and that is the default. The prose allows one for each 5 x level.

title: Two readings of the readying limit
systems: [encyclopedia, classic]
baseline: classic

variants:
  prose reading:
    encyclopedia.per_level: lore // (5 * level)

experiments:
  # A wizard tries to ready more than either reading allows.
  - run: encyclopedia/readying
    trials: 100000
    set:
      loadout: 1x6,1x6,1x6,1x6,2x6,2x6,3x6
    sweep: {lore: 30..100 step 10}

checks:
  # With Lore 30 the example's reading gives 3, 1 and 1 copies...
  - run: encyclopedia/readying
    set: {lore: 30, loadout: '1x6,2x3,3x2'}
    metric: readied
    between: [4.9, 5.1]
  # ...and the prose gives 6, 3 and 2.
  - run: encyclopedia/readying
    set: {lore: 30, loadout: '1x6,2x3,3x2', per_level: lore // (5 * level)}
    metric: readied
    between: [10.9, 11.1]
