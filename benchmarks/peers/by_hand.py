"""Five of the games in benchmarks/games, solved as a programmer would by hand: memoised recursion in plain Python.

Usage: by_hand.py GAME. Prints the value of best play."""
import sys
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

Hand = tuple[int, ...]


def spellburn() -> float:
    tiers = [sum(check >= t for t in (12, 14, 18, 20, 24, 28, 30, 32)) for check in range(60)]

    @cache
    def rolled(casts: int, body: int, luck: int, check: int) -> float:
        return max(tiers[check + spent] + value(casts - 1, body, luck - spent) for spent in range(luck + 1))

    @cache
    def value(casts: int, body: int, luck: int) -> float:
        if not casts:
            return 0
        return max(value(casts - 1, body - burned, luck) + sum(rolled(casts, body - burned, luck, natural + 2 + burned) for natural in range(2, 21))
                   for burned in range(body + 1)) / 20
    return value(5, 20, 10)


@cache
def hands(count: int) -> list[tuple[Hand, float]]:
    return [(hand, factorial(count) / prod(map(factorial, Counter(hand).values())) / 6 ** count)
            for hand in combinations_with_replacement(range(1, 7), count)]


def boxes() -> float:
    throws = {kept: [(tuple(sorted(kept + rest)), p) for rest, p in hands(5 - n)] for n in range(6) for kept, _ in hands(n)}
    keeps = {hand: {tuple(f for i, f in enumerate(hand) if mask >> i & 1) for mask in range(32)} for hand, _ in hands(5)}

    @cache
    def value(free: frozenset[int]) -> float:
        if not free:
            return 0
        worth = {hand: max(face * hand.count(face) + value(free - {face}) for face in free) for hand in keeps}
        for _ in range(2):
            kept = {some: sum(p * worth[hand] for hand, p in odds) for some, odds in throws.items()}
            worth = {hand: max(kept[some] for some in keeps[hand]) for hand in keeps}
        return sum(p * worth[hand] for hand, p in hands(5))
    return value(frozenset(range(1, 7)))


def pig(goal: int = 100) -> float:
    fresh = [[0.5] * goal for _ in range(goal)]  # the chance that the player about to roll wins, by both scores

    def turn(mine: int, theirs: int) -> float:
        lost, worth = 1 - fresh[theirs][mine], [1.0] * (goal - mine + 6)
        for points in range(goal - mine - 1, -1, -1):
            again = (lost + sum(worth[points + 2:points + 7])) / 6
            worth[points] = max(again, 1 - fresh[theirs][mine + points]) if points else again
        return worth[0]

    for mine in reversed(range(goal)):
        for theirs in reversed(range(mine + 1)):
            change = 1.0
            while change > 1e-12:
                before = fresh[mine][theirs]
                fresh[theirs][mine] = turn(theirs, mine)
                fresh[mine][theirs] = turn(mine, theirs)
                change = abs(fresh[mine][theirs] - before)
    return fresh[0][0]


def auction(relics: int = 6, purse: int = 14) -> float:
    @cache
    def value(lot: int, first: int, second: int, lead: int) -> float:
        if lot == relics:
            return float(lead > 0 or lead == 0 and first > second)
        return sum(bidding(lot, first, second, lead, power) for power in range(1, 7)) / 6

    def bidding(lot: int, first: int, second: int, lead: int, power: int) -> float:
        @cache
        def bid(bidder: int, price: int) -> float:
            if bidder == 0:
                passed = value(lot + 1, first, second - price, lead - power)
                return max([passed] + [bid(1, more) for more in range(price + 1, min(price + 3, first) + 1)])
            passed = value(lot + 1, first - price, second, lead + power)
            return min([passed] + [bid(0, more) for more in range(price + 1, min(price + 3, second) + 1)])
        return bid(lot % 2, 0)
    return value(0, purse, purse, 0)


def augury(readings: int = 4) -> float:
    worths = (1, 2, 3, 5, 8)
    scores = [laid.bit_count() * sum(w for kind, w in enumerate(worths) if laid >> kind & 1) for laid in range(32)]

    @cache
    def value(left: int, bag: tuple[int, ...], charms: int, laid: int) -> float:
        if not left:
            return 0
        stop, drawn = scores[laid] + value(left - 1, bag, charms, 0), 0.0
        for kind, count in enumerate(bag):
            if not count:
                continue
            rest = bag[:kind] + (count - 1,) + bag[kind + 1:]
            if not laid >> kind & 1:
                drawn += count * value(left, rest, charms, laid | 1 << kind)
            else:
                spoiled = value(left - 1, rest, charms, 0)
                drawn += count * (max(spoiled, value(left, rest, charms - 1, laid)) if charms else spoiled)
        return max(stop, drawn / sum(bag)) if any(bag) else stop
    return value(readings, (6, 5, 4, 3, 2), 2, 0)


if __name__ == "__main__":
    print({game.__name__: game for game in (pig, spellburn, boxes, auction, augury)}[sys.argv[1]]())
