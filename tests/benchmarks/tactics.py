"""Whether tactics pay in a party's fight, and what a crowded round costs.

Run one game alone with `python -m tests.benchmarks.tactics GAME [FIGHTS] [--calibrate]`.
"""

import time
from copy import deepcopy
from itertools import cycle, islice
from random import Random
from statistics import median

import click
from msgspec.structs import replace

from bot.model.encounter import PUBLIC_READER, Encounter, LogEntry, Place, Setup
from bot.narration.fight.map import battle_map
from bot.narration.fight.rounds import public_messages
from rules.dice.game_dice import Dice
from rules.fight import engine, simulation
from rules.fight.intents import Attack, Begin, Command, Guard, Move, Pass
from rules.fight.scene import Scene
from rules.fight.staging import scenarios
from rules.fight.state import TURN
from rules.ground import Ground, Spot, distance
from rules.ground.atlas import SHIPPED
from rules.ground.maps import Map, Wall
from rules.ground.squares import Square, square_at
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.benchmarks.rig import Figure

# Who comes at the doorway. MML's goblins are slingers, who stand off, so there it is orcs.
DOORWAY_FOE = {"mml": "orc", "osr": "goblin", "third": "goblin"}
# How many of them a charge beats about half the time. `--calibrate` finds that.
EVEN_FOES = {"mml": 12, "osr": 11, "third": 12}
MOST_FOES = 60
PARTY = "Party"
DOORWAY = square_at(next(mark.at for mark in SHIPPED["corridor"].landmarks if mark.name == "the doorway"))
# Each party is seated as two who fight in front, an archer and a caster. These are their squares,
# east and south of the doorway.
HOLDING = ((0, 0), (-1, 0), (-2, 0), (-3, 0))
CHARGING = ((4, 0), (4, 1), (3, -1), (3, 1))


def party_of(system):
    return system.tables.scenarios[f"{system.id}-party"]


def seated(system, tables, scenario, player=None):
    fight = system.fight_type(terms=scenarios.terms_of(scenario, "", house_tactics=True))
    engine.play(system, fight, tables, scenarios.opening(tables, scenario, player=player)[:-1])
    return fight


def heroes_of(fight):
    return [fighter for fighter in fight.fighters.values() if fighter.side == PARTY]


def tried(system, scene, fighter, action):
    """Return the fighter as it would be after an action, on a copy of the fight, or None if it is refused."""
    trial = Scene(deepcopy(scene.fight), scene.tables, Dice(Random(0)))
    try:
        system.apply(trial, trial.fight.fighters[fighter.id], action)
    except Refusal:
        return None
    return trial.fight.fighters[fighter.id]


def following(system, plan):
    """Return a chooser that gives a hero the first allowed action of `plan`, or else the bot’s own.

    Under a plan that holds its ground, an attack that would draw a hero more than a step is not allowed.
    """

    def suits(scene, fighter, action, best):
        if isinstance(action, Attack) and plan is not charge:
            after = tried(system, scene, fighter, action)
            step = 0 if fighter.guarding and not fighter.guarding.ally else 7.5
            return after and distance(after.at, fighter.at) <= step
        return action is best or tried(system, scene, fighter, action)

    def choose(scene, fighter):
        best = system.choose(scene, fighter)
        if fighter.side != PARTY or scene.fight.prompts[fighter.id].kind != TURN:
            return best
        wishes = plan(scene.fight, fighter, best)
        return next((a for a in wishes if suits(scene, fighter, a, best)), best)

    return choose


def square_for(fight, hero, formation):
    east, south = formation[heroes_of(fight).index(hero)]
    return Square(DOORWAY.column + east, DOORWAY.row + south)


def moves_to(square):
    """Yield the moves to a square, best first: a jog in the game that has one, for its walk is a few feet."""
    for pace in ("jog", None):
        yield Move(where="{:g}, {:g}".format(*square.centre), pace=pace, only=True)


def is_engaged(fight, hero):
    return any(distance(hero.at, foe.at) < 7.5 for foe in fight.foes_of(hero))


def is_outnumbered(fight, hero):
    return len(fight.foes_of(hero)) > sum(not f.is_out for f in heroes_of(fight))


def hold(fight, hero, best):
    """The first who stands guards the doorway, and the others fight from behind it.

    Nobody is drawn out while the foes are the greater number.
    """
    if not is_outnumbered(fight, hero):
        return
    in_front = hero is next(f for f in heroes_of(fight) if not f.is_out)
    square = DOORWAY if in_front else square_for(fight, hero, HOLDING)
    if square_at(hero.at) != square and not is_engaged(fight, hero):
        if all(square_at(other.at) != square for other in fight.standing()):
            yield from moves_to(square)
    elif in_front and square_at(hero.at) == DOORWAY and not hero.guarding:
        yield Guard(what="the doorway")
    if not isinstance(best, Move | Guard):
        yield best
    if is_engaged(fight, hero):
        yield Attack(target=fight.nearest_foe(hero).id)
    yield Pass()


def charge(fight, hero, best):
    """Everyone goes out into the hall, and fights there as the bot would."""
    if square_at(hero.at).column <= DOORWAY.column and not is_engaged(fight, hero):
        yield from moves_to(square_for(fight, hero, CHARGING))
    if isinstance(best, Guard):
        yield Attack()


def guard_the_caster(fight, hero, best):
    """The second hero guards the caster, and stays by her while the foes are the greater number."""
    _, guard, _, caster = heroes_of(fight)
    if hero is not guard or caster.is_out or not is_outnumbered(fight, hero):
        return
    if distance(hero.at, caster.at) >= 7.5 and not is_engaged(fight, hero):
        yield Move(where=f"toward {caster.id}", only=True)
    if not (hero.guarding and hero.guarding.ally == caster.id):
        yield Guard(what=caster.id)
    if not isinstance(best, Move | Guard):
        yield best
    if is_engaged(fight, hero):
        yield Attack(target=fight.nearest_foe(hero).id)
    yield Pass()


def tally(system, fight, plan, fights):
    counted = simulation.Tally()
    for ended in simulation.fought_out(system, system.tables, fight, range(fights), following(system, plan)):
        counted.count(ended)
    return counted


def wins_in_corridor(system, foes, plan, fights):
    scenario = scenarios.moved(party_of(system), Ground(map="corridor"))
    seats = (*scenario.seats[:4], *islice(cycle(scenario.seats[4:]), foes))
    if (like := DOORWAY_FOE[system.id]) != seats[4].like:
        seats = (*seats[:4], *[replace(seats[4], like=like, kit={})] * foes)
    fight = seated(system, system.tables, replace(scenario, seats=seats))
    return tally(system, fight, plan, fights).wins[PARTY] / fights


def calibrated(system, fights):
    """Return the number of foes against whom the charge comes nearest to even, by bisection."""
    few, many, shares = 1, MOST_FOES, {}
    while few <= many:
        foes = min(2 * few + 2, (few + many) // 2)
        shares[foes] = wins_in_corridor(system, foes, charge, fights)
        click.echo(f"{foes} {DOORWAY_FOE[system.id]}s: the charge wins {shares[foes]:.0%}")
        few, many = (foes + 1, many) if shares[foes] > 0.5 else (few, foes - 1)
    return min(shares, key=lambda foes: abs(shares[foes] - 0.5))


def doorway(system, fights):
    foes = EVEN_FOES[system.id]
    held, charged = (wins_in_corridor(system, foes, plan, fights) for plan in (hold, charge))
    yield Figure(
        f"{system.name}: wins by holding the doorway against {foes} {DOORWAY_FOE[system.id]}s",
        f"{held:.0%}",
        f"{charged:.0%} by charging",
        limit="≥ 20 points more, with the charge at 35–65%",
        met=round(held - charged, 6) >= 0.2 and 0.35 <= charged <= 0.65,
    )


def guarded_caster(system, fights):
    fight = seated(system, system.tables, party_of(system))
    counted = tally(system, fight, guard_the_caster, fights)
    fell, rounds = counted.fallen[heroes_of(fight)[-1].id] / fights, counted.length(0.5)
    capped, won = counted.capped / fights, f"the party wins {counted.wins[PARTY] / fights:.0%}"
    name = system.name
    yield Figure(
        f"{name}: a guarded caster falls to 8 goblins", f"{fell:.0%}", won, limit="< 50%", met=fell < 0.5
    )
    yield Figure(f"{name}: median rounds of that fight", str(rounds), limit="≤ 8", met=rounds <= 8)
    yield Figure(f"{name}: such fights that reach the cap", f"{capped:.1%}", limit="< 1%", met=capped < 0.01)


def pillared_hall():
    """Return a hall with 200 walls: its own four, and those of 49 pillars."""

    def box(west, north, side):
        corners = [Spot(west + x * side, north - y * side) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        return map(Wall, corners, [*corners[1:], corners[0]])

    pillars = (box(10 + 15 * x, -10 - 15 * y, 5) for x in range(7) for y in range(7))
    walls = (*box(0, 0, 115), *(wall for pillar in pillars for wall in pillar))
    starts = (Square(6, 10).centre, Square(16, 10).centre)
    return Map(name="Pillared hall", columns=23, rows=23, walls=walls, starts=starts)


def crowded_rounds(system, fights):
    """Yield each of the first three rounds of fights in the hall: its encounter, entry and seconds of CPU."""
    tables = replace(system.tables, map=pillared_hall())
    start = seated(system, tables, scenarios.moved(party_of(system), Ground(map="hall")), player=1)
    setup = Setup(title="Pillared hall", host=1, throwaway=True)
    for seed in range(fights):
        fight = deepcopy(start)
        fight.terms = replace(fight.terms, seed=str(seed), fog=True)
        encounter = Encounter(
            id=1, place=Place(1, 1), system=system, tables=tables, tables_hash="", setup=setup, fight=fight
        )
        engine.play(system, fight, tables, [Command(Begin())])
        while not fight.outcome and fight.round <= 3:
            round, events, commands, seconds = fight.round, [], [], 0.0
            while not fight.outcome and fight.round == round:
                (hero,) = fight.awaited()
                commands.append(Command(system.choose(encounter.scene(), hero), hero.id))
                began = time.process_time()
                events += engine.play(system, fight, tables, commands[-1:])
                seconds += time.process_time() - began
            if fight.round <= round + 1:  # Once the player is out, one step plays all the rounds left.
                yield encounter, LogEntry(user_id=1, round=round, commands=commands, events=events), seconds


def crowded_round(system, fights):
    resolving, drawing, lengths = [], [], []
    for encounter, entry, seconds in crowded_rounds(system, fights):
        resolving.append(1000 * seconds)
        if not encounter.fight.outcome:
            messages = public_messages(encounter, entry)
            lengths.append(sum(len(m.content or "") + sum(map(len, m.embeds)) for m in messages))
        began = time.process_time()
        battle_map(encounter, PUBLIC_READER).draw()
        drawing.append(1000 * (time.process_time() - began))
    what = f"{system.name}: a round of 12 among 200 walls"
    for verb, times, most in (("resolve", resolving, 25), ("draw", drawing, 50)):
        usual, worst = median(times), f"slowest {max(times):.1f} ms"
        yield Figure(
            f"{what}, median to {verb}", f"{usual:.1f} ms", worst, limit=f"< {most} ms", met=usual < most
        )
    longest, usual = max(lengths), f"median {median(lengths):,.0f}"
    yield Figure(f"{what}, most characters", f"{longest:,}", usual, limit="≤ 1,000", met=longest <= 1000)


def figures(system, fights):
    yield from doorway(system, fights)
    yield from guarded_caster(system, fights)
    yield from crowded_round(system, max(3, fights // 20))


async def tactics(quick):
    for system in SYSTEMS.values():
        for figure in figures(system, 40 if quick else 200):
            yield figure


@click.command()
@click.argument("game", type=click.Choice(list(SYSTEMS)))
@click.argument("fights", type=click.IntRange(1), default=100)
@click.option("--calibrate", is_flag=True, help="Search for the foes that make the charge even.")
def main(game, fights, calibrate):
    if calibrate:
        click.echo(f'Set EVEN_FOES["{game}"] to {calibrated(SYSTEMS[game], fights)}.')
        return
    for figure in figures(SYSTEMS[game], fights):
        beside = f" ({figure.beside})" if figure.beside else ""
        click.echo(
            f"{'met ' if figure.met else 'MISS'} {figure.what}: {figure.measured}{beside}; {figure.limit}"
        )


if __name__ == "__main__":
    main()
