"""Two covens lay dice on three standing stones, and each plays to win."""

def stones():
    """Each lays five dice in turn, and may throw one of them again. Whoever leads on more stones wins; a draw goes to the first."""
    leads = [0, 0, 0]
    again = [True, True]
    for turn in range(10):
        me = turn % 2
        face = roll("d4")
        if again[me] and choose("throw again", [False, True], opponent = me == 1):
            again[me] = False
            face = roll("d4")
        leads[choose("stone", range(3), opponent = me == 1)] += face if me == 0 else -face
    held = len([lead for lead in leads if lead > 0]) - len([lead for lead in leads if lead < 0])
    return {"first_wins": held >= 0}

experiment(stones, best = "first_wins")
