import asyncio
import os

import pytest

from bot.workers import MOST_WAITING, Workers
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


async def test_a_worker_that_dies_is_replaced(workers):
    with pytest.raises(Refusal, match="cut short"):
        await workers.run(1, os._exit, 1)
    assert await workers.run(1, abs, -5) == 5
