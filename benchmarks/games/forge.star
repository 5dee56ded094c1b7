"""An artificer enchants a blade as cheaply as can be."""

goal = knob("goal", 7, "The bonus that is wanted.", min = 1, max = 12)

def forge():
    """Each week dust has a new price. More dust makes a try surer, and a failure undoes a step unless it was sealed."""
    bonus = 0
    dust = 0
    gold = 0
    while bonus < goal:
        price = roll("2d4", "the price of dust")
        bought = choose("dust to buy", range(min(6, 12 - dust) + 1))
        dust += bought
        gold += 6 + price * bought
        used = choose("dust to use", range(min(4, dust) + 1))
        dust -= used
        sealed = bonus > 0 and choose("seal", [False, True])
        if sealed:
            gold += 18
        if roll("d20", "enchanting") + 2 * used >= 7 + 2 * bonus:
            bonus += 1
        elif bonus > 0 and not sealed:
            bonus -= 1
    return {"gold": gold}

experiment(forge, best = "gold", costs = ["gold"])
