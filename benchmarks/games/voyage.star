"""A weather witch brings a ship across a sea of 9 by 7 leagues, as soon as may be."""

WINDS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
REEFS = [(3, 2), (3, 3), (3, 4), (6, 0), (6, 1), (6, 5), (6, 6)]

def voyage():
    """A league takes a day with the wind, two across it and five against. A knot turns the wind, and a reef costs six."""
    x, y = 0, 3
    wind = 2
    knots = 2
    days = 0
    while (x, y) != (8, 6):
        if knots > 0 and choose("loose a knot", [False, True]):
            knots -= 1
            wind = choose("the new wind", range(4))
        heading = choose("heading", [i for i in range(4) if x + WINDS[i][0] in range(9) and y + WINDS[i][1] in range(7)])
        x, y = x + WINDS[heading][0], y + WINDS[heading][1]
        days += [1, 2, 5, 2][(heading - wind) % 4] + (6 if (x, y) in REEFS else 0)
        shift = roll("d6", "the weather")
        wind = (wind + (1 if shift == 1 else 3 if shift == 2 else 0)) % 4
    return {"days": days}

experiment(voyage, best = "days", costs = ["days"])
