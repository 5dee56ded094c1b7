# How much of a party's work does each system's caster do, beside two fighters?
#
#   spellcurve run arena-party

title: A caster in a party
trials: 1000

set:
  yardstick.policy: good
  yardstick.practice: 0.1

experiments:
  - run: arena/party
    sweep:
      who: systems
      level: [1, 5, 10, 15, 20]
