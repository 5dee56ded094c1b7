# How often does each system's caster live through a day of fights?
#
#   spellcurve run arena
#   spellcurve run arena --systems wizardry,./mine.star
#   spellcurve sensitivity arena --knobs yardstick.without --set who=wizardry
#
# The spells and the foes are assumptions: `spellcurve init arena` writes them out to edit.

title: A day of fights
trials: 1000

# The tactics are learned by playing. A tenth of the usual practice is quick, and
# plays somewhat worse; raise it for figures that you will print.
set:
  yardstick.policy: good
  yardstick.practice: 0.1

experiments:
  - run: arena/day
    sweep:
      who: systems
      level: [1, 5, 10, 15, 20]
