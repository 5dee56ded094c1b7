"""A scribe is shown scrolls one by one, and has only so many pages."""

scrolls = knob("scrolls", 20, "Scrolls to be seen.", min = 1, max = 60)

def scribe():
    """A scroll may be copied, or abridged to half its pages for some ink and a risk. Each school in the book adds 6."""
    pages = 18
    ink = 3
    schools = []
    power = 0
    for _ in range(scrolls):
        school = ["fire", "mind", "bone"][roll("d3", "school") - 1]
        length = roll("d6+1", "pages")
        worth = roll("d8", "power") + length // 2
        ways = {"pass": 0, "copy": length, "abridge": (length + 1) // 2}
        way = choose("scroll", [way for way in ways if ways[way] <= pages and (way != "abridge" or ink > 0)])
        pages -= ways[way]
        if way == "abridge":
            ink -= 1
        if way == "copy" or (way == "abridge" and roll("d4", "abridging") > 1):
            power += worth
            if school not in schools:
                schools = sorted(schools + [school])
                power += 6
    return {"power": power}

experiment(scribe, best = "power")
