system("Spell lists that echo", extends = "spell-lists")

def prepare(caster):
    pool("echo", 9, start = 0)
    return []

def resolve(day, cast):
    """A cast may be held back as an echo. The next one that is loosed then gains twice the echo, on a d6 of 3 or more."""
    size = cast.attempt()
    if size == None:
        return None
    if choose("hold back", [False, True]):
        day["echo"] += cast.level
        return 0
    echo = day["echo"]
    day["echo"] = 0
    return size + 2 * echo if echo > 0 and roll("d6", "the echo") >= 3 else size

career(prepare, resolve = resolve)
