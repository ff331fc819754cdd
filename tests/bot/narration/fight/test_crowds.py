"""A crowded round is short, and still tells the party all that it must know."""

from random import Random

import pytest

from bot.model.encounter import PUBLIC_READER, Encounter, LogEntry, Place, Setup
from bot.narration.fight import crowds, private
from bot.narration.fight.rounds import public_messages
from bot.narration.story import Story, tell
from rules.dice.game_dice import Dice
from rules.fight import engine
from rules.fight.events import Event, Moved, RoundBegan, WentOut
from rules.fight.intents import Begin, Command
from rules.mml.events import FocusLost, Wounded
from rules.mml.grades import Level
from rules.registry import SYSTEMS
from tests.support.bout import Bout, variant

NAMES = ("Brunna", "Ilse", "Wren", "Pike")


def battle(game, seed="1", party=4, foes=8, **terms):
    system = SYSTEMS[game]
    heroes = [variant(system, "orc", name=name) for name in NAMES[:party]]
    bout = Bout(system, heroes, ["orc"] * foes, begin=False, seed=seed, **terms)
    for place, fighter in enumerate(bout.fight.fighters.values()):
        fighter.npc = place >= party
        fighter.owner, fighter.group = (None, "Orc") if fighter.npc else (10**18 + place, "")
    return bout


def encounter_in(bout):
    setup = Setup(title="Ford ambush", host=9)
    return Encounter(
        id=1,
        place=Place(1, 1),
        system=bout.system,
        tables=bout.tables,
        tables_hash="",
        setup=setup,
        fight=bout.fight,
    )


def entries_of(bout):
    """Yield each entry of a fight in which everyone takes the first offer."""
    command, dice = Command(Begin()), Dice(Random(bout.fight.terms.seed))
    while True:
        round, asked = bout.fight.round, bout.fight.prompt_id
        events = engine.play(bout.system, bout.fight, bout.tables, [command], dice)
        if bout.fight.outcome or bout.fight.round > 8:
            return
        if bout.fight.prompt_id != asked:
            yield LogEntry(user_id=9, round=round, commands=[command], events=list(events), asks=True)
        if not (awaited := bout.fight.awaited()):
            return
        command = Command(next(encounter_in(bout).offers(awaited[0])).intent, actor=awaited[0].id)


def size(message):
    return len(message.content) + sum(map(len, message.embeds))


@pytest.mark.parametrize("seed", "124")
@pytest.mark.parametrize("game", SYSTEMS)
def test_each_round_of_four_against_eight_is_one_short_message_with_a_map(game, seed):
    bout, sizes = battle(game, seed), []
    for entry in entries_of(bout):
        encounter = encounter_in(bout)
        (message,) = public_messages(encounter, entry)
        sizes.append(size(message))
        assert "Brunna (Br, " in message.picture.alt
        text = "\n".join(embed.description or "" for embed in message.embeds)
        assert all(bout[e.who].name in text for e in entry.events if isinstance(e, WentOut))
    assert max(sizes) <= 1000


@pytest.mark.parametrize("game", SYSTEMS)
def test_details_has_the_story_that_a_crowded_round_leaves_out(game):
    bout = battle(game, distance=5)
    entries = entries_of(bout)
    next(entries)
    entry, encounter = next(entries), encounter_in(bout)

    details = private.details(encounter, entry, 1, PUBLIC_READER).embeds[0].description

    assert Story.of(encounter, PUBLIC_READER, entry.round, entry.events).lines[0] in details


def test_a_duel_on_open_ground_has_no_map():
    bout = battle("mml", party=1, foes=1)
    messages = [m for entry in entries_of(bout) for m in public_messages(encounter_in(bout), entry)]

    assert messages
    assert not any(message.picture for message in messages)


def test_with_no_room_at_all_what_is_vital_is_still_told_and_so_is_an_event_that_is_new():
    class Collapsed(Event, tag="collapsed"):
        pass

    tell.register(Collapsed, lambda event, story: story.aside("The bridge gives way."))
    encounter = encounter_in(battle("mml"))
    *_, foe = encounter.fight.fighters.values()
    events = [
        RoundBegan(round=1),
        Moved(who="pike", feet=10),
        WentOut(who=foe.id, reason="fled"),
        Wounded(who="wren", part="left-arm", amount=9, damage=9, hit_points=16, level=Level.MAJOR),
        FocusLost(who="wren"),
        Collapsed(),
    ]

    (chapter,) = crowds.Summary(Story.of(encounter, PUBLIC_READER, 1, events), events).chapters(0)

    assert chapter.lines == [
        "🔵 **Wren** is hurt (left arm: major wound), loses the aim",
        f"🔴 {foe.name} gets away",
        "The bridge gives way.",
        "-# More in Details",
    ]


def test_a_side_is_asked_under_the_title_of_the_round_that_it_acts_in():
    bout = battle("osr")
    for entry in entries_of(bout):
        if entry.asks and not bout.fight.outcome:
            *_, message = public_messages(encounter_in(bout), entry)
            assert f"Round {bout.fight.round}" in message.embeds[-1].title
