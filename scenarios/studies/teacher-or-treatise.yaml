# Is a teacher worth more than a treatise to a wizard learning a spell?
#
#   spellcurve run teacher-or-treatise
#   spellcurve compare teacher-or-treatise
#   spellcurve check teacher-or-treatise
#
# A treatise adds the same to every attempt. A teacher rolls Instruct each time,
# and may help much, little or not at all. The unchanged rules are a wizard who
# has neither.

title: A teacher or a treatise?
systems: [wizardry]
trials: 10000

variants:
  treatise:
    wizardry.manuscript: treatise
  fair teacher:
    wizardry.teacher: 50
  master teacher:
    wizardry.teacher: 90

experiments:
  - run: wizardry/research
    trials: 100000
    sweep: {art: 20..80 step 10}

checks:
  - run: wizardry/research
    set: {art: 30, manuscript: treatise}
    metric: attempts
    at_most: 2
