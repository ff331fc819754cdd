"""How often parties that the threats were not fitted on win the fights that are picked for them.

Run one game alone with `python -m tests.benchmarks.threats GAME [FIGHTS]`.
"""

import time
from collections import defaultdict
from contextlib import suppress
from random import Random
from statistics import mean, median

import click
from msgspec.structs import replace

from rules.dice.game_dice import Dice
from rules.fight import simulation, targets
from rules.fight.intents import Advance
from rules.fight.staging import scenarios, solo
from rules.fight.staging.threat import fitting, lineups, trials
from rules.fight.staging.threat.law import LEVELS
from rules.fight.staging.threat.scales import Scales
from rules.fight.state import Terms
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.benchmarks.rig import Figure

HEROES_OF_A_KIND = 16
TARGETS = {
    "fair": ("70–90%", lambda share: 0.7 <= share <= 0.9),
    "deadly": ("< 40%", lambda share: share < 0.4),
}
MML_WEAPONS = ("long-sword", "short-sword", "hand-axe", "two-handed-axe", "quarterstaff", "short-bow")
MML_ARMOUR = ("leather", "leather, shield", "light-mail", "mail, shield", "scale")


def created(system, rng):
    """Make a character by the game's own method, with every choice at random."""
    questions = system.questions(system.tables)
    while True:
        answers = {q.key: rng.choice(list(q.choices)) if q.choices else q.example for q in questions}
        if system.id == "mml":
            weapon = rng.choice(MML_WEAPONS)
            answers["skills"] = f"{weapon} {rng.randint(15, 30)}, dirk 15"
            answers["kit"] = f"{weapon}, dirk, {rng.choice(MML_ARMOUR)}"
        with suppress(Refusal):
            return system.create(system.tables, "Hero", answers, Dice(rng))


def advanced(system, rng):
    """Return a new or ready-made character some way into a campaign."""
    tables, dice = system.tables, Dice(rng)
    sheet = rng.choice([created(system, rng), rng.choice(list(tables.characters.values())).sheet])
    if system.id == "mml":
        gain = rng.randint(10, 35)
        return replace(sheet, skills={key: skill + gain for key, skill in sheet.skills.items()})
    steps = ["level"] * rng.randint(2, 5)
    if system.id == "third":
        steps = rng.choices(["body", "body", "mind", "spirit"], k=rng.randint(4, 14))
    fight = solo.alone(system, tables, replace(sheet, xp=1000), dice)
    for what in steps:
        with suppress(Refusal):
            solo.apply(system, tables, fight, Advance(what=what), dice)
    return fight.standing()[0].sheet


def heroes(system, rng):
    return {
        "ready-made": [row.sheet for row in system.tables.characters.values()],
        "new": [created(system, rng) for _ in range(HEROES_OF_A_KIND)],
        "advanced": [advanced(system, rng) for _ in range(HEROES_OF_A_KIND)],
    }


def results(scales, pools, level, fights, rng):
    """Return whether the party won each fight, under every heading that the fight comes under."""
    system, tables, won = scales.system, scales.tables, defaultdict(list)
    terms = Terms(seed="", round_cap=scenarios.ROUND_CAP, house_tactics=True)
    for number in range(fights):
        kind, size = list(pools)[number // 6 % len(pools)], 1 + number % 6
        party, headings = rng.choices(pools[kind], k=size), ["all", kind, *["alone"] * (size == 1)]
        if rng.random() < 0.25:
            party = [fitting.wounded(system, sheet, rng.uniform(0, 0.6), rng) for sheet in party]
            headings.append("wounded")
        like = [rng.choice(list(tables.foes))] if rng.random() < 0.3 else []
        lineup = lineups.pick(scales, party, level, rng, like=like)
        if lineup.level != level:  # The GM is refused, and asks for a mix.
            lineup = lineups.pick(scales, party, level, rng)
        if lineup.level == level:
            fight = trials.staged(system, tables, party, [tables.foes[k].sheet for k in lineup.foes], terms)
            (ended,) = simulation.fought_out(system, tables, fight, [rng.random()])
            for heading in headings:
                won[heading].append(ended.outcome.winner == targets.PARTY)
    return won


def costs(scales, pools):
    weighing, picking = [], []
    for sheet in pools["new"] + pools["advanced"]:
        began = time.process_time()
        scales.threat(sheet, as_foe=False)
        weighing.append(time.process_time() - began)
    for seed in range(200):
        began = time.process_time()
        lineups.pick(scales, pools["new"][: 1 + seed % 6], "fair", Random(seed))
        picking.append(time.process_time() - began)
    measured, beside = (
        f"{1000 * median(weighing):.0f} ms",
        f"then {1000 * median(picking):.1f} ms to pick foes",
    )
    return Figure(f"{scales.system.name}: measuring a new sheet, median", measured, beside)


def figures(system, fights, levels=tuple(LEVELS), seed=""):
    scales, pools = Scales(system, system.tables), heroes(system, Random(f"held out{seed}"))
    yield costs(scales, pools)
    for level in levels:
        number = fights if level in TARGETS else fights // 3
        won = results(scales, pools, level, number, Random(level + seed))
        everyone = won.pop("all")
        limit, is_met = TARGETS.get(level, ("", lambda share: True))
        yield Figure(
            f"{system.name}: the party wins, of {len(everyone)} {level} fights",
            f"{mean(everyone):.0%}",
            ", ".join(f"{heading} {mean(wins):.0%}" for heading, wins in sorted(won.items())),
            limit=limit,
            met=is_met(mean(everyone)),
        )


async def threats(quick):
    for system in SYSTEMS.values():
        for figure in figures(system, 108 if quick else 324):
            yield figure


@click.command()
@click.argument("game", type=click.Choice(list(SYSTEMS)))
@click.argument("fights", type=click.IntRange(18), default=324)
@click.option("--level", "levels", type=click.Choice(list(LEVELS)), multiple=True, default=list(LEVELS))
@click.option("--seed", default="", help="Any word, for other heroes and other fights.")
def main(game, fights, levels, seed):
    for figure in figures(SYSTEMS[game], fights, levels, seed):
        click.echo(f"{'met ' if figure.met else 'MISS'} {figure.what}: {figure.measured} ({figure.beside})")


if __name__ == "__main__":
    main()
