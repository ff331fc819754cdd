import asyncio
import os
import time

import pytest

from bot.runtime.workers import MOST_WAITING, Workers
from rules.dice import DiceError, parse
from rules.refusal import Refusal


@pytest.fixture
def workers():
    workers = Workers()
    yield workers
    workers.close()


async def test_each_person_has_one_job_and_the_queue_is_short(workers):
    users = [1, 1, *range(2, MOST_WAITING + 2)]
    results = await asyncio.gather(*(workers.run(user, abs, -5) for user in users), return_exceptions=True)
    assert "your last request" in str(results.pop(1))
    assert "a lot of odds" in str(results.pop())
    assert results == [5] * MOST_WAITING


async def test_a_worker_that_dies_costs_only_its_own_job(workers):
    with pytest.raises(Refusal, match="cut short"):
        await workers.run(1, os._exit, 1)
    assert await workers.run(1, abs, -5) == 5


async def test_a_refusal_comes_back_word_for_word(workers):
    with pytest.raises(DiceError) as here:
        parse("2d")
    with pytest.raises(Refusal) as there:
        await workers.run(1, parse, "2d")
    assert str(there.value) == str(here.value)


async def test_a_folder_of_the_users_cannot_stand_in_for_the_rules(workers, tmp_path, monkeypatch):
    (tmp_path / "rules.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert (await workers.run(1, parse, "2d6")).text == "2d6"


async def test_a_job_that_raises_is_an_error_with_its_traceback(workers):
    with pytest.raises(ChildProcessError, match="ZeroDivisionError"):
        await workers.run(1, divmod, 1, 0)


async def test_a_job_is_stopped_at_the_time_limit(workers, monkeypatch):
    monkeypatch.setattr("bot.runtime.workers.MOST_SECONDS", 0.1)
    with pytest.raises(Refusal, match="so I stopped"):
        await workers.run(1, time.sleep, 60)


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has no niceness")
async def test_a_worker_has_the_bots_priority(workers):
    assert await workers.run(1, os.nice, 0) == os.nice(0)
