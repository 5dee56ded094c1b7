system("Wizardry with focus", extends = "wizardry")

def prepare(caster):
    pool("focus", 3)
    return []

def resolve(day, cast):
    """A point of focus tries a failed cast again, and two swell one that worked by a third."""
    size = cast.attempt()
    if size == None and day["focus"] > 0 and choose("try again", [False, True]):
        day["focus"] -= 1
        return cast.attempt()
    if size != None and day["focus"] > 1 and choose("swell", [False, True]):
        day["focus"] -= 2
        return size * 4 / 3
    return size

def rest(day):
    day["focus"] += 1

career(prepare, resolve = resolve, rest = rest)
