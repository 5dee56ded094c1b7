system("Vigil")

target = knob("target", 11, "What the casting roll must reach.", min = 1, max = 20)

def prepare(caster):
    candles = pool("candles", 2 + caster.stage)
    return [cast(1, pool = candles, cost = 1, dice = "d20", at_least = target)]

career(prepare)
