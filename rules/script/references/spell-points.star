# A pool caster: spell slots are priced in points, and the points spent as the player likes.

system(
    "Spell points",
    about = "Fifth-edition slots, priced in spell points and pooled.",
    source = "A variant in the fifth-edition Dungeon Master's Guide, on the slots of the System Reference Document 5.1, both by Wizards of the Coast",
)

cost = knob(
    "cost", "[2, 3, 5, 6, 7, 9, 10, 11, 13][level - 1]", "Points that a spell costs, and that a slot is worth.",
    of = "level", min = 1, max = 1000, origin = "borrowed", plausible = ["level", "level * level"], title = "Cost of a spell",
)
recovery = knob(
    "recovery", 1.0, "Share of the points that one night restores, for the drained day.",
    min = 0, max = 1, plausible = [0.5], title = "Recovery in a night",
)
cap_from = knob(
    "cap_from", 6, "The lowest spell level at which only one spell a day can be cast; 10 lifts the cap.",
    min = 1, max = 10, title = "Lowest level cast once a day",
)
spells_per_slot = knob(
    "spells_per_slot", 1, "Spells known for each slot.",
    min = 1, max = 10, plausible = [2], title = "Spells known for each slot",
)

# Slots a day from spell level 1 up, with a row for each experience level. They
# are those of the System Reference Document 5.1, by Wizards of the Coast.
SLOTS = [
    [2],
    [3],
    [4, 2],
    [4, 3],
    [4, 3, 2],
    [4, 3, 3],
    [4, 3, 3, 1],
    [4, 3, 3, 2],
    [4, 3, 3, 3, 1],
    [4, 3, 3, 3, 2],
    [4, 3, 3, 3, 2, 1],
    [4, 3, 3, 3, 2, 1],
    [4, 3, 3, 3, 2, 1, 1],
    [4, 3, 3, 3, 2, 1, 1],
    [4, 3, 3, 3, 2, 1, 1, 1],
    [4, 3, 3, 3, 2, 1, 1, 1],
    [4, 3, 3, 3, 2, 1, 1, 1, 1],
    [4, 3, 3, 3, 3, 1, 1, 1, 1],
    [4, 3, 3, 3, 3, 2, 1, 1, 1],
    [4, 3, 3, 3, 3, 2, 2, 1, 1],
]

def slots(caster):
    """Lists the spell level of each slot. The last row holds for good."""
    row = SLOTS[min(caster.stage, len(SLOTS)) - 1]
    return [level for level, count in enumerate(row, 1) for _ in range(count)]

def advance(caster):
    caster.spells = [level for level in slots(caster) for _ in range(spells_per_slot)]

def once_a_day(day, cast):
    if day[cast.label] == 0:
        forbid("a spell of this level has been cast today")
    day[cast.label] = 0
    return cast.level

def prepare(caster, drained):
    total = sum([cost(level) for level in slots(caster)])
    points = pool("spell points", total * recovery if drained else total)
    casts = []
    for level in caster.spell_levels:
        capped = level >= cap_from
        if capped:
            pool("level %d" % level, 1)
        casts.append(cast(level, pool = points, cost = cost(level), resolve = once_a_day if capped else None))
    return casts

career(prepare, advance = advance)
