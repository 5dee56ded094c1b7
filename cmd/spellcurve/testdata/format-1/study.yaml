format: 1
title: A stored study
seed: 3
trials: 40
systems: [vigil.star, classic]
baseline: classic
set:
  yardstick.stages: 1
variants:
  easier: {vigil.target: 6}
experiments:
  - run: spell-lists/build
    set: {catalog: spells.csv, level: 1}
    sweep: {knowledge: [10]}
charts:
  formats: [svg]
  names: {vigil: The Vigil}
