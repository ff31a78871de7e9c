"""Tiny worlds for tests, and whole seasons of play made up at random."""

import random
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import count, product

from msgspec.structs import replace

from pbm.house_rules import house_rules, standard_rules
from pbm.rules import orders as o
from pbm.rules.characters import Character, Location
from pbm.rules.duelling.arms import SWORDS, Action, Firing, Routine, Target, Until, Weapon
from pbm.rules.duelling.routines import Conditional, Fact, Is, Option, Pattern, Step
from pbm.rules.honour.docket import docket
from pbm.rules.month import carried_over, resolve
from pbm.rules.papers import Notice, Papers
from pbm.rules.standing import standings
from pbm.rules.world import World

RULES = standard_rules()
SURE = house_rules(
    {"swords": {"hit_min": 1, "hit_max": 1, "throw_chance": dict.fromkeys(SWORDS, 1)}}
)
CLOSE = datetime(2030, 1, 20, 18, tzinfo=UTC)
EARLY, LATE = CLOSE - timedelta(days=5), CLOSE + timedelta(days=1)

FORENAMES = (
    "Anselme", "Barnabé", "Cyprien", "Dieudonné", "Eustache", "Firmin", "Gontran", "Hilaire",
    "Ignace", "Joachim", "Léandre", "Médard", "Narcisse", "Onésime", "Pacôme", "Quentin",
)  # fmt: skip
STEMS = ("de Mont", "Belle", "de Roche", "Ville", "d'Aube", "Champ", "Val", "du Pré")
ENDINGS = (
    "fort",
    "noir",
    "clair",
    "rive",
    "mare",
    "brun",
    "loup",
    "sec",
    "gris",
    "vent",
    "dor",
    "mort",
)
LADIES = ("Célimène", "Philaminte", "Arsinoé")
GRIEVANCES = (
    "for a remark about my hat", "because he trod on my spaniel", "for cheating at piquet", "",
    "for yawning at my sonnet", "for a debt of nine crowns", "because he calls my wine vinegar",
)  # fmt: skip


def man(id, expertise=10, **sheet):
    """Strength, constitution and expertise 10, SL 5, unless told otherwise."""
    skills = {sword: Fraction(str(sheet.pop(sword.value, expertise))) for sword in SWORDS}
    sheet = {
        "name": f"Monsieur {id.title()}", "emails": (f"{id.lower()}@example.org",), "sl": 5,
        "strength": 10, "constitution": 10, "agility": 5, "firearms": 5, "crowns": 100,
        "rank": "Pte" if sheet.get("regiment") else None,
    } | sheet  # fmt: skip
    full = sheet["strength"] * sheet["constitution"] + sheet.get("extra_endurance", 0)
    return Character(id=id, expertise=skills, **{"endurance": full} | sheet)


def paris(*men, month="1630-01", **rest):
    return World(month=month, characters={one.id: one for one in men}, **rest)


def choice(text):
    """As in "S-*-FS"."""
    codes = text.replace("*-", "*").split("-")
    return (Option(tuple(Step(Routine(code.lstrip("*")), code[0] == "*") for code in codes)),)


def any_of(*facts):
    return tuple((Is(Fact(fact)),) for fact in facts)


def papers(world, orders=None, *, late=None, standing=(), seed="seed", rules=RULES, **rest):
    """`orders` and `late` map ids to lists. Challenges get numbers, and ballots are in time."""
    entries, minutes = list(standing), count()
    numbers = count(1 + max((one.number for one in world.challenges), default=0))
    for start, sent in ((EARLY, orders or {}), (LATE, late or {})):
        for who, his in sent.items():
            for order in his:
                has_cause = any((c.holder, c.against) == (who, order.key) for c in world.causes)
                if isinstance(order, o.Challenge) and not order.number and not has_cause:
                    order = replace(order, number=next(numbers))
                entries.append(o.Entry(who, start + timedelta(seconds=next(minutes)), order))
    quarrels, stands = docket(world, entries, CLOSE), standings(entries)
    parties = [(one.challenger, one.challenged) for one in quarrels.challenges]
    parties += [(cause.holder, cause.against) for cause in quarrels.causes]
    in_time = {
        "announced": frozenset(one.number for one in quarrels.challenges),
        "notices": tuple(
            Notice(who, whom, stands[who].default_weapon(world.characters[who], rules))
            for who, whom in parties
        ),
    }
    return Papers(
        world=world, entries=tuple(entries), announcements_close=CLOSE, seed=seed, **in_time | rest
    )


def play(world, orders=None, *, rules=SURE, **rest):
    """The record of one month, in which every blow lands."""
    return resolve(papers(world, orders, rules=rules, **rest), rules)


def season(seed, men=16, months=12, challenges=4, grudges=0, rules=RULES, more_orders=None):
    """Yields the papers and the record of each month of a game played at random.

    `grudges` is the chance that a challenge renews an old quarrel. `more_orders` is given the dice,
    a man and the world, and what it returns is added to his orders.
    """
    rng = random.Random(seed)
    surnames = rng.sample([stem + ending for stem, ending in product(STEMS, ENDINGS)], men)
    cast = [_stranger(rng, n, surname) for n, surname in enumerate(surnames)]
    cast[0] = replace(cast[0], director=True, school=None, sl=12, title="Comte")
    world, standing, numbers = paris(*cast), (), count(1)
    for month in range(months):
        orders = {one.id: _orders(rng, one, world) for one in world.living}
        if more_orders:
            for one in world.living:
                orders[one.id] += more_orders(rng, one, world)
        late = {}
        ids = [one.id for one in world.living]
        for _ in range(challenges if len(ids) > 1 else 0):
            who, whom = rng.sample(ids, 2)
            old = [one.pair for one in world.feuds if {*one.pair} <= {*ids}]
            if grudges and old and rng.random() < grudges:
                who, whom = rng.sample(rng.choice(old[:6]), 2)
            order = o.Challenge(whom, _terms(rng), rng.choice(GRIEVANCES), next(numbers))
            (late if rng.random() < 0.1 else orders).setdefault(who, []).append(order)
        for one in docket(world, papers(world, orders).entries, CLOSE).challenges:
            for who in rng.sample(ids, min(len(ids), 9)):
                orders[who].append(o.Vote(rng.choice(["for"] * 3 + ["against"]), one.number))
        made = papers(
            world, orders, late=late, standing=standing, seed=f"{seed} {month}", rules=rules
        )
        record = resolve(made, rules)
        yield made, record
        carried = carried_over(made.entries, record)
        standing = [replace(entry, arrived=entry.arrived - timedelta(days=30)) for entry in carried]
        if rules.society.enabled:  # Men then go to the front by the rules.
            world = record.after
            continue
        world = replace(
            record.after,
            characters={
                who: replace(
                    one, location=Location.FRONT if rng.random() < 0.08 else Location.PARIS
                )
                if one.alive
                else one
                for who, one in record.after.characters.items()
            },
        )


def _stranger(rng, n, surname):
    def roll():
        return sum(rng.randint(1, 6) for _ in range(3))

    regiment = rng.choice([None, None, "KM", "CG", "RFG", "DG", "QOC", "RM", "69A"])
    return man(
        f"M{chr(65 + n // 26)}{chr(65 + n % 26)}",
        roll() + rng.choice([0, 0, 6]),
        name=f"{rng.choice(FORENAMES)} {surname}",
        sl=rng.randint(1, 12),
        strength=roll(),
        constitution=roll(),
        agility=rng.randint(1, 10),
        firearms=rng.randint(1, 10),
        regiment=regiment,
        rank=regiment and rng.choice(["Pte", "Sub", "Cap", "Maj", "Col"]),
        title=rng.choice([None] * 6 + ["Baron", "Chevalier"]),
        crowns=rng.randint(0, 300),
        mistress=LADIES[n - 1] if n in (1, 2) else None,
        allowance=rng.choice([0, 0, 20]),
    )


def _terms(rng):
    week = rng.choice([None, 1, 2, 3, 4])
    if rng.random() < 0.2:
        pistols = o.PistolTerms(
            rng.choice(list(Firing)), rng.randint(4, 15), rng.choice(list(Until))
        )
        return o.Terms(week, pistols=pistols)
    return o.Terms(week, tuple(rng.sample(SWORDS, rng.choice([0, 0, 1, 1, 2]))))


def _orders(rng, me, world):
    others = [who for who in world.characters if who != me.id] or [me.id]
    routines = ["L", "S", "FS", "FL", "K", "PR-L", "JB-S", "B-S", "RA", "S-*-FS", "PR-PR-FL"]
    block = o.Block(
        surrender=any_of(*rng.choice([["UH", "KOB"]] * 6 + [["FB"], ["UH"], ["KOB"], ["never"]])),
        initial=choice(rng.choice([*routines, "T-K"])),
        conditionals=(
            Conditional((Pattern((Action.REST, Action.SLASH, Action.REST)),), choice("JB-S")),
        ),
        default=choice(rng.choice(routines)),
    )
    activities = [
        o.Practise(rng.choice(SWORDS)), o.Exercise("strength"), o.Study(), o.Teach(), o.Rest(),
        o.Visit(rng.choice(RULES.cause.places)), o.Court(rng.choice(LADIES)), o.Pastime("rhyme"),
    ]  # fmt: skip
    menu = [
        block,
        o.Decline(any_of(rng.choice(["UH", "UH", "never", "KOB", "SR"]))),
        o.Weapons((rng.choice([None, None, *SWORDS]), rng.choice([Weapon.FOIL, Weapon.PISTOLS]))),
        o.Seconds(tuple(rng.sample(others, min(len(others), 5)))),
        o.Offer(tuple(rng.sample(others, min(len(others), 6)))),
        o.Aim(rng.choice(list(Target))),
        *(o.Week(week, rng.choice(activities)) for week in (1, 2, 3, 4)),
    ]
    orders = [order for order in menu if rng.random() < 0.5]
    if me.director:
        orders.append(o.Appoint(rng.choice(others), rng.randint(1, 2)))
    if rng.random() < 0.08:
        headline, alias = f"On hats, part {rng.randint(1, 99)}", rng.choice([None, "", "A Friend"])
        orders.append(o.Press(headline, "They are too wide.\n\nSomething must be done.", alias))
    return orders
