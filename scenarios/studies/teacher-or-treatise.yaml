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

set:
  # A career's spells usually come with a description. Here they come bare.
  wizardry.career_manuscript: none

variants:
  treatise:
    wizardry.manuscript: treatise
    wizardry.career_manuscript: treatise
  fair teacher:
    wizardry.teacher: 50
  master teacher:
    wizardry.teacher: 90

experiments:
  - run: wizardry/research
    trials: 100000
    sweep: {art: 30..80 step 10}

checks:
  # With Art 30, a treatise brings a 3rd-level spell under 190 hours...
  - run: wizardry/research
    set: {art: 30, manuscript: treatise}
    metric: hours
    at_most: 190
  # ...and even a master teacher does not.
  - run: wizardry/research
    set: {art: 30, teacher: 90}
    metric: hours
    at_least: 190
