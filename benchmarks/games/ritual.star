"""A ritual needs three circles closed before the candles burn down."""

candles = knob("candles", 12, "Turns for the ritual.", min = 1, max = 30)

def ritual():
    """More dice close a circle sooner, but each 1 adds a crack, and the fifth crack ends it all."""
    open = [7, 9, 12]
    cracks = 0
    for _ in range(candles):
        acts = [(circle, dice) for circle in range(3) if open[circle] > 0 for dice in [1, 2, 3]]
        circle, dice = choose("work", acts + [("mend", 0)])
        if circle == "mend":
            cracks = max(0, cracks - roll("d2", "mending"))
            continue
        for _ in range(dice):
            face = roll("d4", "chant")
            if face == 1:
                cracks += 1
            else:
                open[circle] = max(0, open[circle] - face + 1)
        if cracks >= 5:
            break
        if max(open) == 0:
            return {"done": True}
    return {"done": False}

experiment(ritual, best = "done")
