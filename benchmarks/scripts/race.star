goal = knob("goal", 100, "Points to bank.")

def race():
    """Each turn, roll until you bank the pot, or a 1 loses it."""
    banked, turns = 0, 0
    while banked < goal:
        turns += 1
        pot = 0
        while True:
            die = roll("d6")
            if die == 1:
                pot = 0
                break
            pot += die
            if banked + pot >= goal or choose("bank", [False, True]):
                break
        banked += pot
    return {"turns": turns}

experiment(race, best = "turns", costs = ["turns"])
