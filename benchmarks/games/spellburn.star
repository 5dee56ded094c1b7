def spellburn():
    """Five casts. Body is burned before each roll, and luck after it."""
    body, luck, tiers = 20, 10, 0
    for _ in range(5):
        burned = choose("body to burn", range(body + 1))
        body -= burned
        natural = roll("d20")
        if natural > 1:
            spent = choose("luck to spend", range(luck + 1))
            luck -= spent
            tiers += len([t for t in [12, 14, 18, 20, 24, 28, 30, 32] if natural + 2 + burned + spent >= t])
    return {"tiers": tiers}

experiment(spellburn, best = "tiers")
