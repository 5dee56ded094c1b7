"""Two wills pull at one demon, and each plays to win."""

def tug():
    """Each spends will on dice, or gathers it. The other may then pay 2 to halve the pull. Ten steps either way win."""
    will = [6, 7]
    place = 0
    for turn in range(14):
        me = turn % 2
        dice = choose("dice", range(min(3, will[me]) + 1), opponent = me == 1)
        will[me] = will[me] - dice if dice else min(8, will[me] + 3)
        pull = roll("%dd4" % dice, "pull") if dice else 0
        if pull > 1 and will[1 - me] >= 2 and choose("resist", [False, True], opponent = me == 0):
            will[1 - me] -= 2
            pull //= 2
        place += pull if me == 0 else -pull
        if abs(place) >= 10:
            break
    return {"first_wins": place > 0}

experiment(tug, best = "first_wins")
