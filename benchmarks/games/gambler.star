system("Gambler's magic")

def wager(day, cast):
    """Luck may be staked before the casting roll, at 3 a point, or spent after a miss, at 1 a point."""
    staked = choose("luck to stake", range(min(2, day["luck"]) + 1))
    day["luck"] -= staked
    short = 7 + 2 * cast.level - 3 * staked - roll("d20", "casting roll")
    if short <= 0:
        return cast.level
    if short <= day["luck"] and choose("buy the roll", [False, True]):
        day["luck"] -= short
        return cast.level
    return None

def rest(day):
    day["luck"] += roll("d3")

def prepare(caster):
    pool("luck", 2 + caster.stage)
    mana = pool("mana", 4 + 2 * caster.stage)
    return [cast(level, pool = mana, cost = level) for level in range(1, min(9, (caster.stage + 1) // 2) + 1)]

career(prepare, resolve = wager, rest = rest)
