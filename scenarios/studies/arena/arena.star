# Fights in which the foes strike back. Any system's caster can take part.
#
# The five rule texts list no spell effects, so everything here is an assumption.
# The spells and the foes are in two spreadsheets, and the rest are knobs.

system("The arena", name = "arena", about = "A caster against foes that strike back, or against another caster.")

spells = table(
    "spells", "arena-spells.csv", "What each spell does, by the size of the cast that carries it.", origin = "assumed",
    formulas = {column: ["size"] for column in ["damage", "targets", "hold", "ward", "healing"]},
)
foes = table(
    "foes", "arena-foes.csv", "The day's fights in order, by the caster's level.", origin = "assumed",
    formulas = {column: ["level"] for column in ["number", "health", "attack", "damage", "save"]},
)

def assume(name, default, meaning, **more):
    return knob(name, default, meaning, origin = "assumed", **more)

who = assume("who", "classic", "The caster's system.", system = True, title = "Caster")
rival = assume("rival", "classic", "The other caster's system.", system = True, title = "Rival")
level = assume("level", 5, "Everyone's experience level.", min = 1, max = 100)
health = assume("health", "12 + 4 * level", "A caster's health.", of = "level", min = 1)
dagger = assume("dagger", "d8 + level", "Damage when a caster's weapon hits.", of = "level", min = 0)
target = assume("target", 11, "What d20 plus a bonus must reach, to hit or to save.", title = "Roll to hit or save")
longest_cast = assume("longest_cast", 3, "The most rounds that a caster will spend on one cast.", min = 1)
longest_fight = assume("longest_fight", 12, "Rounds after which a fight is lost, or a duel is judged on health.", min = 1, max = 1000)
first = assume("first", "either", "Who begins a duel.", choices = ["either", "caster", "rival"], title = "Who goes first")
duel_health = assume("duel_health", "20 + 4 * level", "A caster's health in a duel.", of = "level", min = 1)
fighters = assume("fighters", 2, "Fighters in the party. Each brings as many foes again.", min = 0, max = 8)
fighter_health = assume("fighter_health", "20 + 8 * level", "A fighter's health.", of = "level", min = 1)
sword = assume("sword", "2d8 + 2 * level", "Damage when a fighter hits, which is with a bonus of 3.", of = "level", min = 0)

mage = character(who, level, few_casts = True)
other = character(rival, level, few_casts = True, opponent = True)

def kept_if_saved(spell):
    """The part of a spell's damage that gets past a save, or None if it allows no save."""
    parts = {"none": None, "no": None, "half": 0.5, "negates": 0}
    word = str(spell.save).lower()
    if word not in parts:
        fail("the Save of %s is %r; write half or negates, or leave it empty" % (spell.name, spell.save))
    return parts[word]

KEPT = {spell: kept_if_saved(spell) for spell in spells}

def amount(cell, x, if_empty = 0):
    return int(cell(x)) if cell else if_empty

def creature(health):
    return {"health": health, "held": 0}

def spellcaster(health):
    return {"health": health, "held": 0, "ward": 0, "casting": None}

def hurt(victim, damage):
    """A ward takes what it can. Returns the health lost."""
    if victim.get("ward"):
        damage, victim["ward"] = max(0, damage - victim["ward"]), max(0, victim["ward"] - damage)
    lost = min(damage, victim["health"])
    victim["health"] -= lost
    return lost

def release(spell, size, caster, full, enemies, save):
    """Works a spell that has landed with some size. Returns the harm done."""
    if spell.ward:
        caster["ward"] = max(caster["ward"], int(spell.ward(size)))
    if spell.healing:
        caster["health"] = min(full, caster["health"] + int(spell.healing(size)))
    if spell.hold:
        enemies = sorted(enemies, key = lambda enemy: enemy["held"])
    elif not spell.damage:
        return 0
    damage, hold, kept, harm = amount(spell.damage, size), amount(spell.hold, size), KEPT[spell], 0
    for enemy in enemies[:amount(spell.targets, size, 1)]:
        if kept != None and roll("d20", "save") + save >= target:
            harm += hurt(enemy, int(damage * kept))
        else:
            harm += hurt(enemy, damage)
            enemy["held"] = max(enemy["held"], hold)
    return harm

def casts_for(magic, level):
    return [cast for cast in magic.casts() if cast.level >= level and cast.rounds <= longest_cast]

def castable(magic, caster, full):
    """Leaves out a second ward, and healing for one who is not badly hurt."""
    highest = max([cast.level for cast in casts_for(magic, 0)], default = -1)
    unwarded, wounded = not caster["ward"], caster["health"] <= full / 2
    return [s for s in spells if s.level <= highest and (s.damage or s.hold or s.ward and unwarded or s.healing and wounded)]

def turn(magic, caster, full, enemies, save = 0, opponent = False):
    """One round of a caster's. A slow cast lands in its last round. Returns the harm done."""
    if caster["held"]:
        caster["held"] -= 1
        return 0
    if caster["casting"]:
        spell, cast, rounds = caster["casting"]
    else:
        spell = choose("spell", ["Dagger"] + castable(magic, caster, full), opponent = opponent)
        if spell == "Dagger":
            return hurt(enemies[0], int(dagger(level))) if roll("d20", "dagger") >= target else 0
        cast = choose("cast", casts_for(magic, spell.level), opponent = opponent)
        rounds = cast.rounds
    caster["casting"] = (spell, cast, rounds - 1) if rounds > 1 else None
    if rounds > 1:
        return 0
    size = magic.cast(cast)
    harm = release(spell, size, caster, full, enemies, save) if size else 0
    caster["health"] = max(0, caster["health"] - int(magic.tallied("backlash") + magic.tallied("harm")))
    return harm

def standing(creatures):
    return [each for each in creatures if each["health"] > 0]

def fights(fighters):
    """Plays the day's fights until the caster falls. Returns the wins, the rounds, the score and the caster's share."""
    full = int(health(level))
    caster = spellcaster(full)
    allies = [creature(int(fighter_health(level))) for _ in range(fighters)]
    wins, rounds, damage_dealt, fighters_damage, progress = 0, 0, 0, 0, 0
    for foe in foes:
        mage.begin_fight()
        caster.update(ward = 0, casting = None, held = int(roll("d2", "the foes go first") <= 1))
        number = amount(foe.number, level, 1) * (1 + fighters)
        enemies = standing([creature(amount(foe.health, level)) for _ in range(number)])
        whole = sum([enemy["health"] for enemy in enemies])
        attack, save = amount(foe.attack, level), amount(foe.save, level)
        for _ in range(longest_fight):
            if not enemies or not caster["health"]:
                break
            rounds += 1
            print("%s: %s. The caster has %d health." % (foe.name, [enemy["health"] for enemy in enemies], caster["health"]))
            harm = turn(mage, caster, full, enemies, save)
            damage_dealt, progress = damage_dealt + harm, progress + harm / whole
            enemies = standing(enemies)
            for _ in allies:
                if enemies and roll("d20", "a fighter attacks") + 3 >= target:
                    fighters_damage += hurt(enemies[0], int(sword(level)))
                    enemies = standing(enemies)
            for enemy in enemies:
                if enemy["held"]:
                    enemy["held"] -= 1
                elif roll("d20", "a foe attacks") + attack >= target:
                    victim = ([caster] + allies)[roll("d%d" % (1 + len(allies)), "its victim") - 1] if allies else caster
                    hurt(victim, amount(foe.damage, level))
                    allies = standing(allies)
        if enemies or not caster["health"]:
            break
        wins += 1
        mage.rest()
    score = 50 * (wins == len(foes)) + 50 * progress / len(foes)
    return wins, rounds, score, 100 * damage_dealt / max(1, damage_dealt + fighters_damage)

def day():
    """One caster alone, in each of the day's fights. The spells and the foes are assumptions."""
    wins, rounds, score, _ = fights(0)
    return {"survived": wins == len(foes), "wins": wins, "rounds": rounds, "score": score}

def party():
    """The same day with fighters beside the caster, and more foes. The spells and the foes are assumptions."""
    wins, rounds, score, share = fights(fighters)
    return {"survived": wins == len(foes), "share": share, "wins": wins, "rounds": rounds, "score": score}

def duel():
    """Two casters take turns until one falls, and both play to win. The spells are assumptions."""
    full = int(duel_health(level))
    caster, adversary = spellcaster(full), spellcaster(full)
    my_turn = roll("d2", "the caster goes first") <= 1 if first == "either" else first == "caster"
    for turns in range(2 * longest_fight):
        print("The caster has %d health, and the rival %d." % (caster["health"], adversary["health"]))
        if my_turn:
            turn(mage, caster, full, [adversary])
        else:
            turn(other, adversary, full, [caster], opponent = True)
        if not caster["health"] or not adversary["health"]:
            break
        my_turn = not my_turn
    lead = caster["health"] - adversary["health"]
    return {"won": lead > 0 if lead else roll("d2", "a toss") <= 1, "rounds": turns // 2 + 1}

DAY = {
    "survived": "The caster lives through all the day's fights.",
    "wins": "Fights won.",
    "rounds": "Rounds fought.",
    "score": "What the caster plays for: 50 for surviving, and up to 50 for the part of the foes' health that it takes.",
}
SHARE = {"share": "The caster's part of the harm done to the foes."}
DUEL = {"won": "The caster beats the rival. If time runs out, the one with more health wins.", "rounds": "Rounds fought."}

experiment(day, best = "score", metrics = DAY, titles = {"survived": "Survival"})
experiment(
    party, best = "score", metrics = DAY | SHARE, units = {"share": "%"},
    titles = {"survived": "Survival", "share": "Share of the work"},
)
experiment(duel, best = "won", metrics = DUEL, titles = {"won": "Duels won"})
