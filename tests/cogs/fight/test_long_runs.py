"""A battle that nobody is asked about is played off the loop, and told briefly."""

import pytest

from bot.encounters import manager, records
from bot.model.encounter import PUBLIC_READER
from bot.narration.fight import long_runs
from bot.narration.story import Story
from rules.fight.targets import PARTY
from rules.registry import SYSTEMS
from tests.support.table import labels_of, text_of


@pytest.fixture(params=SYSTEMS)
async def battle(request, table, monkeypatch):
    """Return an ended battle of 10 against 10, its log, and the messages that told of it."""
    monkeypatch.setattr(manager, "new_seed", lambda: "battle")
    like = next(iter(SYSTEMS[request.param].tables.characters))
    await table.adopt(request.param)
    await table.slash(table.gm, "encounter start", distance=5)
    await table.slash(table.gm, "encounter add", like=like, count=10, side="party", name="Red")
    await table.slash(table.gm, "encounter add", like=like, count=10, name="Blue")
    key, before = (await table.encounter()).id, len(table.public())
    await table.slash(table.gm, "encounter begin")
    messages, store = table.public()[before:], table.bot.encounters.store
    if await store.live_in(table.channel.id):
        await table.slash(table.gm, "encounter end")
    encounter = await store.by_id(key)
    return encounter, await store.entries(encounter, 1, encounter.revision), messages


async def test_a_battle_is_summed_up_with_all_of_it_in_the_details_and_it_replays(battle):
    encounter, entries, messages = battle
    text = "\n".join(map(text_of, messages))
    assert len(messages) <= 3
    assert "Rounds 1 to " in text
    standing = sum(fighter.side == PARTY for fighter in encounter.fight.standing())
    assert f"**{PARTY}**: {standing} of 10 standing" in text
    assert any("Details" in labels_of(message) for message in messages)

    story = Story.of(encounter, PUBLIC_READER, 1, entries[3].events)
    dice = [line for chapter in story.chapters for line in chapter.details]
    assert {*story.lines, *dice} <= set(long_runs.details(story, entries[3]))

    assert records.replay(records.read(records.write(encounter, entries))) == encounter.fight
