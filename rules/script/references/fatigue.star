# A caster who spends nothing, but tires.

system(
    "Fatigue",
    about = "A narrow miss still works, but tires the caster, and tiredness lowers every later roll.",
    source = "After Ars Magica, by Jonathan Tweet and Mark Rein-Hagen",
)

collapse_price = knob(
    "collapse_price", 3.0, "Power that the player would give up to avoid passing out.",
    min = 0, max = 1000, origin = "assumed", title = "Price of a collapse",
)
recovery = knob(
    "recovery", 1, "Fatigue that a short rest removes.",
    min = 0, max = 5, origin = "assumed", title = "Recovery in a rest",
)

PENALTY = [0, 0, 1, 3, 5]  # to the roll, by fatigue

def strain(day, cast):
    if day["fatigue"] == len(PENALTY):
        return None  # passed out, should a house rule allow another try
    total = roll("d10", "casting roll") + 2 * day.caster.stage - PENALTY[day["fatigue"]]
    short = 5 * cast.level - total
    if short > 0:
        day["fatigue"] += 1
    if day["fatigue"] == len(PENALTY):
        tally("collapses")
        day.end()
    return cast.level if short <= 5 else None

def prepare(caster):
    pool("fatigue", len(PENALTY), start = 0)
    return [cast(level, resolve = strain) for level in range(1, caster.stage // 2 + 4)]

def rest(day):
    day["fatigue"] -= recovery

career(
    prepare, rest = rest, prices = {"collapses": collapse_price},
    metrics = {"collapses": "The caster passed out."}, titles = {"collapses": "Collapses in a day"},
)
