"""A pedlar of reagents goes from market to market."""

markets = knob("markets", 7, "Markets on the road.", min = 1, max = 20)

PRICES = {"salt": "d3", "amber": "2d3+1"}

def caravan():
    """At each market the pedlar trades one ware, of which the mule carries four in all. Bandits take amber."""
    purse = 6
    wares = {"salt": 0, "amber": 0}
    for _ in range(markets):
        ware = "salt" if roll("d2", "the market") == 1 else "amber"
        price = roll(PRICES[ware], "price")
        room = 4 - wares["salt"] - wares["amber"]
        bought = choose("to buy, or below 0 to sell", range(-wares[ware], min(room, purse // price) + 1))
        wares[ware] += bought
        purse -= bought * price
        if wares["amber"] > 1 and roll("d6", "bandits") == 1:
            wares["amber"] -= 1
    return {"purse": purse}

experiment(caravan, best = "purse")
