# megaspell/chain as a designer would script it.

magic = knob("magic", 50, "The caster's Magic.", min = 0, max = 1000)
stages = knob("stages", 5, "Stages in the chain.", min = 1, max = 100)
die = knob("die", "d100", "The roll for each stage.")
stage_target = knob("stage_target", "10 * stage", "What a stage's roll must reach.", of = "stage")
damage = knob("damage", "10 * stages", "Damage of a whole chain.", of = "stages")
backlash = knob("backlash", 0, "Damage to the caster from a botch.", of = "stage")

def chain():
    """Casts one chain, which the first miss botches."""
    if stages > magic // 10:
        forbid("the chain has more stages than Magic allows")
    passed = 0
    for stage in range(1, stages + 1):
        if roll(die) >= stage_target(stage):
            passed += 1
        else:
            return {"success": False, "damage": 0, "stages_passed": passed, "backlash": backlash(stage)}
    return {"success": True, "damage": damage(stages), "stages_passed": passed, "backlash": 0}

experiment(chain, costs = ["backlash"])
