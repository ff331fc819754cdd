import pytest

from bot.model.encounter import PUBLIC_READER
from bot.narration.fight.digest import Digest
from bot.narration.story import Story


@pytest.mark.parametrize(
    ("one", "several"),
    [("closes in", "close in"), ("misses Wren", "miss Wren"), ("is hurt and flees", "are hurt and flee")],
)
async def test_those_who_do_the_same_share_a_clause(table, one, several):
    await table.muster(table.ann, count=2)
    encounter = await table.encounter()
    digest = Digest(Story(encounter, PUBLIC_READER, 1), party=[])
    for who in ("orc-1", "orc-2"):
        digest.say(who, one)
    assert digest.lines() == [f"🔴 Orc 1 and Orc 2 {several}"]
