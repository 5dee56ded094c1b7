base = system("Weird Opera with homing spells", extends = "weird-opera")

homing = knob("homing", "max(0, level - 4)", "Spell levels that come back in a short rest.", of = "level", min = 0, max = 100)

def rest(day):
    """Spells that were cast find their way back, the greatest first, up to so many levels."""
    room = homing(day.caster.stage)
    for level in range(base.top_spell_level, 0, -1):
        spells = "level %d" % level
        while spells in day and level <= room and day[spells] < day.size(spells):
            day[spells] += 1
            room -= level

career(rest = rest)
