from rules.registry import SYSTEMS
from tests.monkey import hints, limits
from tests.monkey.monkey import Monkey
from tests.monkey.stage import staged

SEED, STEPS = 1, 70


async def test_a_short_run_in_every_game_finds_no_fault(settings):
    async with staged(settings, SEED) as stage:
        monkey = Monkey(stage, SEED)
        for game in SYSTEMS:
            await monkey.sitting(game, STEPS)

    assert not stage.faults.found, stage.faults.report()
    assert monkey.outcomes["[answer]"]["done"]
    assert len(monkey.commands) - len(monkey.never_done()) >= 25
    assert {*hints.WEIGHTS, *hints.SOURCES, *hints.SOURCES.values()} <= set(monkey.commands)


async def test_a_command_that_raises_is_reported_once_with_its_step(settings, monkeypatch, caplog):
    async with staged(settings, SEED) as stage:
        monkey = Monkey(stage, SEED)
        monkey.sit_down(next(iter(SYSTEMS)))
        monkeypatch.delattr(stage.bot, "campaigns")
        for _ in range(2):
            await monkey.run(monkey.gm, "campaign setup")
    caplog.clear()

    assert list(stage.faults.times.values()) == [2]
    assert "AttributeError" in stage.faults.report()
    assert "GM in 100: /campaign setup" in stage.faults.report()


def test_limits_are_broken_only_past_their_bounds():
    assert limits.broken({"content": "a" * 2000, "embeds": [{"description": "a" * 3000}] * 2}) == []
    assert limits.broken({"content": "a" * 2001, "embeds": [{"description": "a" * 3001}] * 2}) == [
        "content",
        "all embeds' text",
    ]
