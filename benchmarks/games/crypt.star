"""A thief gathers two shards in a haunted crypt of 5 by 5 rooms, and leaves by the way in."""

candle = knob("candle", 19, "Turns of light.", min = 1, max = 100)

WAYS = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0), "wait": (0, 0)}
PILLARS = [(1, 1), (3, 1), (1, 3), (3, 3)]

def step(room, way):
    return (room[0] + WAYS[way][0], room[1] + WAYS[way][1])

def is_open(room):
    return min(room) >= 0 and max(room) <= 4 and room not in PILLARS

def apart(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])

def crypt():
    """The wraith hunts half of the time, and else wanders. A charm sends it back to the middle once."""
    thief, wraith = (0, 0), (2, 2)
    shards = [(4, 1), (2, 4)]
    charmed = True
    for _ in range(candle):
        thief = step(thief, choose("way", [way for way in WAYS if is_open(step(thief, way))]))
        shards = [room for room in shards if room != thief]
        if not shards and thief == (0, 0):
            return {"escaped": True}
        if wraith != thief:
            rooms = [step(wraith, way) for way in WAYS if is_open(step(wraith, way))]
            if roll("d2", "the hunt") == 1:
                wraith = sorted([(apart(room, thief), room) for room in rooms])[0][1]
            else:
                wraith = rooms[roll("d%d" % len(rooms), "wandering") - 1]
        if apart(wraith, thief) <= 1:
            if not charmed:
                break
            charmed, wraith = False, (2, 2)
    return {"escaped": False}

experiment(crypt, best = "escaped")
