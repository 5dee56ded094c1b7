"""A hand of four cards is played against omens, one at a time."""

omens = knob("omens", 9, "Omens to meet.", min = 1, max = 20)

def tarot():
    """A card that meets the omen scores it, and twice if it is just equal. Wins in a row add a point each."""
    hand = sorted(roll_each("4d6"))
    streak = 0
    score = 0
    for _ in range(omens):
        omen = roll("d6", "the omen")
        card = choose("card", hand)
        hand.remove(card)
        if card >= omen:
            score += streak + (2 * omen if card == omen else omen)
            streak += 1
        else:
            streak = 0
        hand = sorted(hand + [roll("d6", "a new card")])
    return {"score": score}

experiment(tarot, best = "score")
