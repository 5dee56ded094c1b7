# A deck of runes: shuffling, drawing, text and tuples.

SUITS = ["fire", "water", "earth", "air"]
BEATS = {"fire": "air", "air": "earth", "earth": "water", "water": "fire"}

def shuffled(cards):
    cards = list(cards)
    for i in reversed(range(1, len(cards))):
        j = roll("d%d" % (i + 1)) - 1
        cards[i], cards[j] = cards[j], cards[i]
    return cards

def worth(card, led):
    suit, rank = card
    if BEATS[suit] == led:
        return rank + 10
    return rank if suit == led else 0

def go():
    deck = shuffled([(suit, rank) for suit in SUITS for rank in range(1, 7)])
    hand = [deck.pop() for _ in range(5)]
    tricks = {suit: 0 for suit in SUITS}
    log = []
    while deck:
        led = deck.pop()
        best = max(hand, key = lambda card: worth(card, led[0]))
        if worth(best, led[0]) > led[1]:
            tricks[best[0]] += 1
            log.append(best[0] + " " + str(best[1]))
        else:
            best = min(hand, key = lambda card: card[1])
        hand.remove(best)
        if deck:
            hand.append(deck.pop())
    return {"tricks": sum(tricks.values()), "all_suits": all([n > 0 for n in tricks.values()]), "fires": len([s for s in log if s.startswith("fire")])}

experiment(go)
