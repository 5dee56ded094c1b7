# Would a gentler ladder of targets make long megaspell chains worth casting?
#
#   spellcurve compare gentler-megaspell
#   spellcurve run gentler-megaspell
#   spellcurve check gentler-megaspell
#
# As written, the target climbs by 10 a stage. Three stages then deal the most
# damage on average, so Magic above 30 buys nothing. The variants lower the
# targets and leave the damage alone.

title: A gentler megaspell ladder
systems: [megaspell, classic]
baseline: classic

variants:
  gentler:
    megaspell.stage_target: 5 + 5 * stage
  gentlest:
    megaspell.stage_target: 3 * stage

experiments:
  - run: megaspell/chain
    set: {magic: 100}
    sweep: {stages: 1..10}

checks:
  # As written, five stages work about one time in six.
  - run: megaspell/chain
    set: {stages: 5}
    metric: success
    between: [15%, 18%]
  # On the gentler ladder they work about one time in three.
  - run: megaspell/chain
    set: {stages: 5, stage_target: 5 + 5 * stage}
    metric: success
    between: [30%, 37%]
