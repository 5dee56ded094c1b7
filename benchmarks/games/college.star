"""A student shares the terms among three arts, and is examined in each."""

terms = knob("terms", 12, "Terms of study.", min = 1, max = 30)

PRIZES = {"wards": 10, "charms": 14, "names": 22}
HARDNESS = {"wards": 0, "charms": 2, "names": 5}

def college():
    """A tired student learns less. Cramming learns twice and tires twice, and a rest clears it all."""
    skill = {"wards": 0, "charms": 0, "names": 0}
    tired = 0
    for _ in range(terms):
        art, tries = choose("term", [(art, tries) for art in skill if skill[art] < 6 for tries in [1, 2]] + [("rest", 0)])
        for _ in range(tries):
            if roll("d12", "study") > 2 + tired + skill[art] // 2:
                skill[art] = min(6, skill[art] + 1)
        tired = min(8, tired + tries) if tries else 0
    marks = 0
    for art in skill:
        if roll("d8", "the examination") + skill[art] - tired // 3 >= 6 + HARDNESS[art]:
            marks += PRIZES[art]
    return {"marks": marks}

experiment(college, best = "marks")
