# A rolling caster: each cast needs a roll, and a failure loses that spell for the day.

system(
    "Roll to cast",
    about = "A d20 roll for every cast; a spell can be cast again and again until it fails.",
    source = "A common house rule, on the spell levels of the System Reference Document 5.1",
)

die = knob("die", "d20", "The casting roll.", origin = "assumed", title = "Casting die")
target = knob(
    "target", "10 + level", "What the roll and the INT bonus must reach.",
    of = "level", origin = "assumed", title = "Target to cast",
)
int_bonus = knob(
    "int_bonus", "-3 + len([step for step in [4, 6, 9, 13, 16, 18] if int >= step])", "What INT adds to the roll.",
    of = "int", min = -100, max = 100, origin = "borrowed", plausible = ["(int - 10) // 2"], title = "INT bonus",
)
spells_per_slot = knob(
    "spells_per_slot", 1, "Spells known for each slot of the table.",
    min = 1, max = 10, plausible = [2], title = "Spells known for each slot",
)
recovery = knob(
    "recovery", 1.0, "Share of the spells that one night restores, lowest first, for the drained day.",
    min = 0, max = 1, plausible = [0.5], title = "Recovery in a night",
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

def begin(caster):
    caster.bonus = int_bonus(attribute("INT"))

def prepare(caster, drained):
    ready = caster.spells[:floor(len(caster.spells) * recovery)] if drained else caster.spells
    return [cast(level, dice = die, at_least = target(level) - caster.bonus, lost_on_failure = True) for level in ready]

career(prepare, begin = begin, advance = advance)
