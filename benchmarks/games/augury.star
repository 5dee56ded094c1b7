"""A seer draws runes from a bag that is never refilled."""

readings = knob("readings", 4, "Readings from the one bag.", min = 1, max = 10)

WORTHS = [1, 2, 3, 5, 8]

def draw(bag):
    """Takes one rune from the bag, and returns its kind."""
    place = roll("d%d" % sum(bag), "rune")
    kind = 0
    while place > bag[kind]:
        place -= bag[kind]
        kind += 1
    bag[kind] -= 1
    return kind

def augury():
    """A reading is worth its runes' sum times their number. A second rune of one kind spoils it, unless a charm is spent."""
    bag = [6, 5, 4, 3, 2]
    charms = 2
    insight = 0
    for _ in range(readings):
        laid = []
        while sum(bag) > 0 and choose("reading", ["draw", "stop"]) == "draw":
            kind = draw(bag)
            if kind not in laid:
                laid = sorted(laid + [kind])
            elif charms > 0 and choose("spend a charm", [False, True]):
                charms -= 1
            else:
                laid = []
                break
        insight += len(laid) * sum([WORTHS[kind] for kind in laid])
    return {"insight": insight}

experiment(augury, best = "insight")
