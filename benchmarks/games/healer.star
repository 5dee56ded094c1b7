"""A healer keeps two fighters standing against an ogre."""

FULL = [14, 10]
BLOWS = ["d4", "d6"]

def healer():
    """The ogre strikes one of the fighters each round, and the day is lost with the second of them."""
    health = list(FULL)
    ogre = 44
    prayers = 5
    while True:
        standing = [i for i in range(2) if health[i] > 0]
        acts = [("sling", None)]
        if prayers > 0:
            acts += [("smite", None)] + [("heal", i) for i in standing if health[i] < FULL[i]]
        act, who = choose("act", acts)
        if act == "sling":
            ogre -= roll("d2", "sling") - 1
        elif act == "smite":
            prayers -= 1
            ogre -= roll("d4", "smite")
        else:
            prayers -= 1
            health[who] = min(FULL[who], health[who] + roll("2d3", "healing"))
        for i in standing:
            ogre -= roll(BLOWS[i], "a blow")
        if ogre <= 0:
            return {"won": True}
        struck = standing[roll("d%d" % len(standing), "the ogre's mark") - 1]
        health[struck] = max(0, health[struck] - roll("d8", "the club"))
        if max(health) == 0:
            return {"won": False}

experiment(healer, best = "won")
