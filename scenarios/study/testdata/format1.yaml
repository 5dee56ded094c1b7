# Every key of format 1. Later releases must read this file as it is.
format: 1
title: 'Study #2: a gentler megaspell'
seed: 7
trials: 1e6
precision: 1%
engine: dice
systems: [megaspell, weird-opera, classic, ./blood-magic.star]
baseline: classic
vary:
  k: 1..3
  share: 0..0.3 step 0.1
set:
  yardstick.fights: [3, 3]
  wizardry:
    sound_bonus: {whisper: -15}
variants:
  gentler:
    megaspell.stage_target: 5 + k * stage
  unchanged: {}
experiments:
  - run: megaspell/chain
    trials: 10k
    set: {magic: 100}
    sweep:
      stages: 1..3
      die: [d100, 'd{1,100}', max(d100, d100)]
  - weird-opera/build
checks:
  - run: weird-opera/career
    metric: day
    stages: 4..6
    relative_to: classic
    between: [85%, 1.15]
  - run: megaspell/chain
    metric: success
    set: {stages: 2}
    at_most: 75%
  - run: megaspell/career
    metric: day
    stages: [20, 1]
    at_least: 10
charts:
  width: 127mm
  height: 3in
  dpi: 600
  formats: [svg, pdf]
  theme: greyscale
  titles:
    day: A day's casting
  names:
    classic: Magic-user
