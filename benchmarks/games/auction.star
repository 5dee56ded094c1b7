"""Two guilds bid for relics, and each plays to win."""

relics = knob("relics", 6, "Relics on sale.", min = 1, max = 12)
purse = knob("purse", 14, "Each guild's gold.", min = 1, max = 100)

def auction():
    """They take turns to open, and raise by 1 to 3. The greater power wins, then the fuller purse, then the second guild."""
    gold = [purse, purse]
    lead = 0
    for lot in range(relics):
        power = roll("d6", "the relic's power")
        bidder = lot % 2
        price = 0
        while True:
            more = choose("raise", [n for n in range(4) if price + n <= gold[bidder]] or [0], opponent = bidder == 1)
            bidder = 1 - bidder
            if more == 0:
                break
            price += more
        gold[bidder] -= price
        lead += power if bidder == 0 else -power
    return {"first_wins": lead > 0 or (lead == 0 and gold[0] > gold[1])}

experiment(auction, best = "first_wins")
