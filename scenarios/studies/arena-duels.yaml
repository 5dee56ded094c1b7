# Who beats whom, when both play to win?
#
#   spellcurve run arena-duels
#   spellcurve run arena-duels --set level=3 --set first=caster

title: Duels
trials: 1000

set:
  yardstick.policy: good
  yardstick.practice: 0.1

experiments:
  - run: arena/duel
    set: {level: 10}
    sweep:
      who: systems
      rival: systems
