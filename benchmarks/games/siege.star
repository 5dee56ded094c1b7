"""A warden holds three gates until dawn."""

hours = knob("hours", 10, "Hours until dawn.", min = 1, max = 24)

ASSAULT = {"north": "d4", "river": "d3", "postern": "d2"}

def siege():
    """Each hour the scouts name the gate that is likeliest to be attacked, and the warden gives one order."""
    walls = {"north": 6, "river": 4, "postern": 3}
    warded = {"north": False, "river": False, "postern": False}
    mana = 5
    gates = list(ASSAULT)
    for _ in range(hours):
        feared = gates[roll("d3", "scouts") - 1]
        orders = [("meditate", None)] + [("mend", gate) for gate in gates if walls[gate] < 6]
        orders += [("ward", gate) for gate in gates if mana >= 2 and not warded[gate]]
        orders += [("raise", gate) for gate in gates if mana >= 3]
        order, gate = choose("order", orders)
        if order == "meditate":
            mana = min(5, mana + roll("d3"))
        elif order == "mend":
            walls[gate] += 1
        elif order == "ward":
            mana -= 2
            warded[gate] = True
        else:
            mana -= 3
            walls[gate] = min(6, walls[gate] + roll("d4+1"))
        struck = feared if roll("d6") <= 3 else gates[roll("d3", "a feint") - 1]
        if warded[struck]:
            warded[struck] = False
        else:
            walls[struck] -= roll(ASSAULT[struck], "assault")
            if walls[struck] <= 0:
                return {"held": False}
    return {"held": True}

experiment(siege, best = "held")
