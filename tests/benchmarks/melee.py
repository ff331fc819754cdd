"""MML's styles against different foes, and the length of a party's fight. The seeds are fixed."""

from statistics import median

import msgspec
from msgspec.structs import replace

from rules.fight import engine, simulation
from rules.fight.intents import Attack, Command, Join
from rules.fight.state import Terms
from rules.mml.round import legality
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.benchmarks.rig import Figure
from tests.support.bout import variant

MML = SYSTEMS["mml"]
PLAIN = "plain"
HERO = variant(MML, "orc", name="Hero", armour="light-mail", skills={"hand-axe": 25, "dirk": 25})
WRESTLER = variant(MML, "dwarf", name="Hero", weapons=["dirk"], held="dirk", skills={"dirk": 25})
BRAWLER = variant(MML, "dwarf", name="Hero", weapons=[], held="brawling", armour="leather")
PARTY = ["dwarf", "mannish", "archer", "wizard"]
SITUATIONS = {
    "thin leg armour": ([HERO], [variant(MML, "orc", armour="light-mail")]),
    "a shield": ([HERO], ["guard"]),
    "outnumbered": ([variant(MML, "gray-elf", name="Hero", armour="none")], ["bandit"] * 3),
    "a caster": ([HERO], ["wizard"]),
    "an archer": ([HERO], ["archer"]),
    "a wounded foe": (
        [HERO],
        [variant(MML, "gray-elf", armour="leather", wounds={"head": {"damage": 5}, "chest": {"damage": 20}})],
    ),
    "no armour": ([HERO], [variant(MML, "gray-elf", armour="none")]),
    "plate, with a friend": ([WRESTLER, "orc"], [variant(MML, "gray-elf", armour="plate")]),
    "unarmed, with a friend": ([BRAWLER, "bandit"], ["guard"]),
}


def staged(ours, theirs, **terms):
    fight = MML.fight_type(terms=Terms(seed="", **terms))
    joins = [
        Join(
            sheet=msgspec.to_builtins(variant(MML, like) if isinstance(like, str) else like),
            side=side,
            owner=owner,
        )
        for side, owner, members in (("ours", 1, ours), ("theirs", None, theirs))
        for like in members
    ]
    engine.play(MML, fight, MML.tables, map(Command, joins))
    return fight


def always(how):
    """Return a chooser that has the hero use one style whenever it may."""

    def choose(scene, fighter):
        action = MML.choose(scene, fighter)
        if fighter.id != "hero" or how == PLAIN or not isinstance(action, Attack):
            return action
        try:
            return legality.checked(scene, fighter, replace(action, how=how))
        except Refusal:
            return action

    return choose


def wins(fight, how, count):
    fights = simulation.fought_out(MML, MML.tables, fight, range(count), always(how))
    return sum(ended.outcome.winner == "ours" for ended in fights) / count


async def melee(quick):
    count, best = 24 if quick else 150, {}
    for name, sides in SITUATIONS.items():
        fight = staged(*sides, distance=5)
        shares = {how: wins(fight, how, count) for how in (PLAIN, *MML.tables.styles)}
        best[name] = max(shares, key=shares.get)
        row = ", ".join(f"{how} {share:.0%}" for how, share in shares.items())
        yield Figure(f"MML wins by style: {name}", best[name], row)
    winners = set(best.values()) - {PLAIN}
    everyone = len(MML.tables.styles)
    yield Figure(
        "MML styles that are best somewhere",
        str(len(winners)),
        limit=f"= {everyone}",
        met=len(winners) == everyone,
    )
    fight = staged(PARTY, ["goblin"] * 8, house_tactics=True)
    rounds = median(ended.round for ended in simulation.fought_out(MML, MML.tables, fight, range(count // 4)))
    yield Figure(
        "MML median rounds, four heroes against 8 goblins", f"{rounds:g}", limit="≤ 8", met=rounds <= 8
    )
