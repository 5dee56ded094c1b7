# encyclopedia/research, in a library, as a designer would script it.

intelligence = knob("int", 15, "The wizard's INT.", min = 1, max = 47, per_caster = True)
library = knob("library", 2, "What the library multiplies INT by.", min = 1, max = 5)
languages = knob("languages", 100, "Read/Write, summed over the languages that matter.", min = 0, max = 1000)

def research():
    """Searches a library until the spell is inscribed."""
    weeks = 0
    attempts = 0
    while True:
        weeks += max(1, roll("d10") - languages // 50)
        attempts += 1
        if roll("d100") <= min(95, max(5, intelligence * library)):
            break
    return {"learned": True, "weeks": weeks, "attempts": attempts}

experiment(research, units = {"weeks": "weeks", "attempts": "rolls"}, costs = ["weeks", "attempts"])
