"""What must hold of every system, over whole fights in which a person answers at random."""

from random import Random

import msgspec
import pytest

from bot.model.encounter import PUBLIC_READER, Caller, Encounter, LogEntry, Place, Setup, entry_type
from bot.narration.fight import answers, board, private, rounds
from bot.narration.story import tell
from bot.narration.voice import voice_of
from bot.store.formats.documents import pack, unpack
from rules.fight import engine, intents
from rules.fight.intents import Command, SetOrder
from rules.fight.staging import scenarios
from rules.fight.system import MORE
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from tests.support.limits import assert_within_limits

PLAYER = Caller(1)
SEEDS = range(8)
systems = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
every_scenario = pytest.mark.parametrize(
    ("system", "scenario"),
    [pytest.param(system, key, id=key) for system in SYSTEMS.values() for key in system.tables.scenarios],
)


def opening(system, key, rng, player):
    """Cast a scenario as it is written or, as often, with anyone on either side."""
    tables, scenario = system.tables, system.tables.scenarios[key]
    cast = {role: rng.choice(list(tables.templates)) for role in ("character", "foe") if rng.random() < 0.5}
    fight = system.fight_type(terms=scenarios.terms_of(scenario, str(rng.random())))
    return fight, scenarios.opening(tables, scenario, player=player, **cast)


def any_action(system, encounter, fighter, rng):
    """Return an action of any kind with options at random, which may well be refused."""
    kind = rng.choice(intents.Action.__args__)
    everyone = [*encounter.fight.fighters, "nobody"]
    options = {}
    for field in msgspec.structs.fields(kind):
        suggested = system.suggest(encounter.tables, fighter.sheet, kind.__struct_config__.tag, field.name)
        values = {
            "target": everyone,
            "where": [*everyone, "away", "9, -9"],
            "modifier": [-30, 30],
            "dice": [(3,), (100, 1)],
            "only": [True],
            "stunt": [True],
            "party": [True],
            "what": [*everyone, "the doorway"],
        }
        if field.required or rng.random() < 0.4:
            options[field.name] = rng.choice(values.get(field.name) or [*suggested, "nonsense"])
    return kind(**options)


def played(system, key, seed):
    """Yield the encounter and its new entry at each step, and check that refusals change nothing."""
    rng = Random(seed)
    fight, commands = opening(system, key, rng, PLAYER.user_id)
    setup = Setup(title="Test", host=1, throwaway=True)
    encounter = Encounter(
        id=2**62,
        place=Place(1, 1),
        system=system,
        tables=system.tables,
        tables_hash="",
        setup=setup,
        fight=fight,
    )
    offered = True
    for _ in range(2000):
        before, round = pack("fight", encounter.fight), encounter.fight.round
        try:
            events = engine.play(system, encounter.fight, system.tables, commands)
        except Refusal:
            assert not offered, f"{commands} was offered, and then refused"
            assert pack("fight", encounter.fight) == before
        else:
            yield encounter, LogEntry(user_id=1, round=round, commands=commands, events=events)
        if encounter.fight.outcome:
            return
        (fighter,) = encounter.fight.awaited()
        offers = [offer.intent for offer in encounter.offers(fighter) if offer.key != "yield"]
        luck, offered = rng.random(), True
        if luck < 0.1:
            order = rng.choice([order for order in system.orders if order != "away"])
            intent = SetOrder(order=order, value=rng.choice(system.orders[order]))
        elif luck < 0.3:
            intent, offered = any_action(system, encounter, fighter, rng), False
        elif luck < 0.4:
            intent = system.default(encounter.scene(), fighter)
        else:
            intent = offers[0] if luck < 0.7 else rng.choice(offers)
        commands = [Command(intent, fighter.id)]
    raise AssertionError("the fight never ended")


@every_scenario
def test_a_fight_between_bots_ends_or_reaches_its_cap(system, scenario):
    for seed in range(8 if len(system.tables.scenarios[scenario].seats) > 6 else 40):
        fight, commands = opening(system, scenario, Random(seed), player=None)
        engine.play(system, fight, system.tables, commands)
        assert fight.outcome
        assert fight.round <= scenarios.ROUND_CAP


@every_scenario
def test_a_restart_at_every_prompt_changes_nothing(system, scenario):
    for seed in SEEDS:
        unbroken = [pack("entry", entry) for _, entry in played(system, scenario, seed)]
        restarted = []
        for encounter, entry in played(system, scenario, seed):
            stored = unpack("fight", pack("fight", encounter.fight), system.fight_type)
            assert stored == encounter.fight
            encounter.fight = stored
            restarted.append(pack("entry", entry))
            assert unpack("entry", restarted[-1], entry_type(system)).events == entry.events
        assert msgspec.json.decode(b"[%s]" % b",".join(restarted)) == msgspec.json.decode(
            b"[%s]" % b",".join(unbroken)
        )


@every_scenario
async def test_all_that_happens_is_narrated_within_discords_limits(system, scenario):
    for seed in SEEDS:
        for encounter, entry in played(system, scenario, seed):
            messages = [
                *rounds.public_messages(encounter, entry),
                private.receipt(encounter, entry, PLAYER),
                private.details(encounter, entry, 1, PUBLIC_READER),
                board.board(encounter, PLAYER),
                *(answers.menu(encounter, fighter, MORE) for fighter in encounter.fight.awaited()),
            ]
            for message in messages:
                assert_within_limits(message)


@every_scenario
def test_offers_under_more_come_after_all_others(system, scenario):
    for seed in SEEDS:
        for encounter, _ in played(system, scenario, seed):
            for fighter in encounter.fight.awaited():
                under_more = [offer.menu == MORE for offer in encounter.offers(fighter)]
                assert under_more == sorted(under_more)


@systems
def test_every_kind_of_event_has_a_teller(system):
    voice_of(system)
    assert [kind for kind in system.event_types() if kind not in tell.registry] == []


@systems
def test_every_standing_order_has_words(system):
    for order, values in system.orders.items():
        assert set(voice_of(system).order(order)[1]) == set(values)


@systems
def test_tables_survive_storage(system):
    assert unpack("tables", pack("tables", system.tables), system.tables_type) == system.tables
