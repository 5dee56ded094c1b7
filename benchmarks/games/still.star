"""An alchemist brings a brew to just the right heat and strength, at the least cost."""

def still():
    """Each act moves both, and the brew cools by itself. It is bottled at a heat of 6 or 7 and a strength of 9."""
    heat, strength, coins = 0, 0, 0
    while not (heat in [6, 7] and strength == 9):
        act = choose("act", ["stoke", "add salts", "add water", "wait"])
        if act == "stoke":
            heat += roll("d4", "the fire")
            coins += 2
        elif act == "add salts":
            strength += roll("d3", "salts") + (1 if heat > 7 else 0)
            coins += 4
        elif act == "add water":
            strength -= roll("d2", "water")
            heat -= 2
            coins += 1
        else:
            coins += 0.5
        heat = max(0, min(12, heat - roll("d2", "cooling") + 1))
        strength = max(0, min(14, strength))
    return {"coins": coins}

experiment(still, best = "coins", costs = ["coins"])
