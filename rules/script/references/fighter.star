# No magic at all: something to hold a caster against.

system(
    "Fighter",
    about = "Attacks every round, more often with experience, and never runs out.",
    source = "After the fighter of the System Reference Document 5.1, by Wizards of the Coast",
)

attacks = knob(
    "attacks", "1 if stage < 5 else 2 if stage < 11 else 3 if stage < 20 else 4", "Attacks in a round.",
    of = "stage", min = 0, max = 8, title = "Attacks in a round",
)
to_hit = knob("to_hit", 8, "What a d20 must reach to hit.", min = 1, max = 20, plausible = [6, 11], title = "Roll to hit")
hit_size = knob(
    "hit_size", 1.0, "Spell levels that one hit is worth.",
    min = 0, max = 100, plausible = [0.75, 1.5], title = "Size of a hit",
)

def attack(day, cast):
    hits = len([1 for _ in range(attacks(day.caster.stage)) if roll("d20", "attack") >= to_hit])
    return hits * hit_size if hits else None

def prepare(caster):
    return [cast(0, size = attacks(caster.stage) * hit_size, resolve = attack, label = "attack")]

career(prepare)
