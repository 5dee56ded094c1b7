system("Spell Lists with kindling", extends = "spell-lists")

gain = knob("kindling_gain", 0.5, "Size that a spell gains for each level of the slot that is burned.", min = 0, max = 10)

def resolve(day, cast):
    """A spell of level 5 or more may burn a slot of level 1 or 2 to grow."""
    size = cast.attempt()
    if cast.level < 5:
        return size
    spare = [level for level in [1, 2] if "level %d" % level in day and day["level %d" % level]]
    fuel = choose("slot to burn", [0] + spare)
    if fuel:
        day["level %d" % fuel] -= 1
    return size + gain * fuel

career(resolve = resolve)
