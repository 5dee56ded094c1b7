base = system("Megaspell with a second wind", extends = "megaspell")

rerolls = knob("rerolls", "max(0, magic // 5 - 5)", "Missed stages that may be rolled again in a day.", of = "magic", min = 0, max = 100)

def prepare(caster):
    pool("rerolls", rerolls(caster.rating))
    return []

def resolve(day, cast):
    """Twice in a chain, a missed stage may be rolled again, while the day's rerolls last."""
    magic, used = day.caster.rating, 0
    for stage in range(1, cast.level + 1):
        target = floor(base.stage_target(stage, magic))
        while roll(base.die, "stage roll") < target:
            if used == 2 or day["rerolls"] == 0 or not choose("spend a reroll", [False, True]):
                tally("backlash", floor(base.backlash(stage, cast.level, magic)))
                return None
            day["rerolls"] -= 1
            used += 1
    if base.evasion and roll("d100", "evasion") <= base.evasion:
        return 0
    damage = floor(base.damage(cast.level, magic)) - roll(base.deflection)
    return base.stage_size * max(0, damage) / 10

career(prepare, resolve = resolve)
