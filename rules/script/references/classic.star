# A slot caster: so many spells a day at each spell level, and every cast works.

system(
    "Classic",
    about = "A magic-user with spell slots by level, whose casts always work.",
    source = "Labyrinth Lord, by Daniel Proctor",
)

extra_slots = knob(
    "extra_slots", 0, "Slots added to each spell level that the caster has.",
    min = 0, max = 20, origin = "assumed", title = "Extra slots",
)

# Slots a day from spell level 1 up, with a row for each experience level.
SLOTS = [
    [1],
    [2],
    [2, 1],
    [2, 2],
    [2, 2, 1],
    [2, 2, 2],
    [3, 2, 2, 1],
    [3, 3, 2, 2],
    [3, 3, 3, 2, 1],
    [3, 3, 3, 3, 2],
    [4, 3, 3, 3, 2, 1],
    [4, 4, 3, 3, 3, 2],
    [4, 4, 4, 3, 3, 2, 1],
    [4, 4, 4, 4, 3, 3, 2],
    [5, 4, 4, 4, 4, 3, 2, 1],
    [5, 5, 4, 4, 4, 4, 3, 2],
    [5, 5, 5, 4, 4, 4, 4, 3, 1],
    [5, 5, 5, 5, 4, 4, 4, 4, 2],
    [6, 5, 5, 5, 5, 4, 4, 4, 3],
    [6, 6, 5, 5, 5, 4, 4, 4, 4],
]

def slots(caster):
    row = SLOTS[min(caster.stage, len(SLOTS)) - 1]  # the last row holds for good
    return [(level, count + extra_slots) for level, count in enumerate(row, 1)]

def advance(caster):
    # The caster knows one spell for each slot.
    caster.spells = [level for level, count in slots(caster) for _ in range(count)]

def prepare(caster):
    return [cast(level, pool = pool("level %d slots" % level, count)) for level, count in slots(caster)]

career(prepare, advance = advance)
