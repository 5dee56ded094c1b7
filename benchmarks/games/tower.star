"""A wizard builds up a tower, and must turn from growth to glory in time."""

seasons = knob("seasons", 14, "Seasons of work.", min = 1, max = 40)

def tower():
    """Gardens earn gold and books earn renown, each season. A treatise needs books, and a raid takes half of a hoard."""
    gold, gardens, books, renown = 5, 0, 0, 0
    for _ in range(seasons):
        prices = {"odd jobs": 0, "garden": 4 + 2 * gardens, "books": 6 + books, "treatise": 10, "feast": 16}
        work = choose("work", [name for name, price in prices.items() if price <= gold])
        gold -= prices[work]
        if work == "odd jobs":
            gold += roll("d4", "wages")
        elif work == "garden":
            gardens += 1
        elif work == "books":
            books += 1
        elif work == "feast":
            renown += 12
        elif roll("d8", "the treatise") <= 2 + books:
            renown += 8 + 3 * books
        gold += 1 + gardens * roll("d3", "harvest")
        renown += books
        if gold > 12 and roll("d6", "a raid") == 1:
            gold //= 2
    return {"renown": renown}

experiment(tower, best = "renown")
