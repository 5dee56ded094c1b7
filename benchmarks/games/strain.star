system("Weird Opera with strain", extends = "weird-opera")

def prepare(caster):
    pool("strain", 8, start = 0)
    return []

def resolve(day, cast):
    """A spell may be swollen by half, or clung to and kept. Each adds strain, and a d12 under the strain ends the day."""
    way = choose("way", ["plain", "swell", "cling"])
    size = cast.attempt()
    if way == "plain" or size == None:
        return size
    day["strain"] += 1 if way == "swell" else 2
    if way == "cling":
        day[cast.pool] += cast.cost
    if roll("d12", "strain") < day["strain"]:
        day.end()
    return size * 1.5 if way == "swell" else size

def rest(day):
    day["strain"] -= 1

career(prepare, resolve = resolve, rest = rest)
