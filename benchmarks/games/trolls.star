"""A gambler, whose casts have choices of their own, meets trolls that heal."""

mage = character("./gambler.star", 5)

def trolls():
    """Three trolls in turn, each larger, with a short rest after each."""
    health = 9
    slain = 0
    for full in [7, 9, 11]:
        troll = full
        mage.begin_fight()
        while troll > 0:
            casts = mage.casts()
            if not casts:
                return {"slain": slain}
            size = mage.cast(choose("cast", casts))
            if size != None:
                troll -= 2 * size + roll("d2")
            if troll > 0:
                troll = min(full, troll + 1)
                health -= roll("d4", "claws")
                if health <= 0:
                    return {"slain": slain}
        slain += 1
        mage.rest()
    return {"slain": slain}

experiment(trolls, best = "slain")
