# A year of a guild's research: projects in dicts, fractions, zip and slices.

NAMES = ["wards", "fire", "scrying", "flight", "healing"]

def new_project(name, n):
    return {"name": name, "need": 20 + 8 * n, "done": 0.0, "setbacks": 0}

def mean(values):
    return sum(values) / len(values) if values else 0

def go():
    projects = [new_project(name, n) for n, name in enumerate(NAMES)]
    skills = [roll("3d6") for _ in range(3)]
    finished, morale = [], [1.0]
    for month in range(1, 13):
        waiting = sorted([p for p in projects if p["name"] not in finished], key = lambda p: (p["setbacks"], p["need"] - p["done"]))
        for skill, p in zip(sorted(skills, reverse = True), waiting):
            luck = roll("d100")
            if luck > 92:
                p["setbacks"] += 1
                p["done"] *= 0.75
            else:
                p["done"] += skill * mean(morale[-3:]) * (1 - luck / 200) * pow(0.9, p["setbacks"])
            if p["done"] >= p["need"]:
                finished.append(p["name"])
        morale.append(min(1.3, 0.85 + 0.1 * len(finished) - month * 0.005))
    return {"finished": len(finished), "morale": mean(morale), "effort": int(sum([p["done"] for p in projects]))}

experiment(go)
