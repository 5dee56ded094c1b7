system("Encyclopedia with heat", extends = "encyclopedia")

def prepare(caster):
    pool("heat", 12, start = 0)
    return []

def resolve(day, cast):
    """A cast adds heat by its level, and fails on a d12 under the heat. It may be damped, for half the size and no heat."""
    if choose("damp", [False, True]):
        size = cast.attempt()
        return size / 2 if size else size
    hot = roll("d12", "heat") < day["heat"]
    day["heat"] += cast.level
    return None if hot else cast.attempt()

def rest(day):
    day["heat"] -= roll("d6")

career(prepare, resolve = resolve, rest = rest)
