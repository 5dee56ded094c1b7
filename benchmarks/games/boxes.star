def subsets(dice):
    found = [[]]
    for face in dice:
        found = found + [some + [face] for some in found]
    return found

def three_throws():
    dice = roll_each("5d6")
    for _ in range(2):
        kept = choose("dice to keep", subsets(dice))
        dice = sorted(kept + (roll_each("%dd6" % (5 - len(kept))) if len(kept) < 5 else []))
    return dice

def boxes():
    """Six turns with five dice. Each face is scored once."""
    free = [1, 2, 3, 4, 5, 6]
    score = 0
    while free:
        dice = three_throws()
        face = choose("face to score", free)
        free.remove(face)
        score += face * dice.count(face)
    return {"score": score}

experiment(boxes, best = "score")
