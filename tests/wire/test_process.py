import asyncio

import pytest

from tests.wire.discord_server import TOKEN, buttons_of

CHANNEL = 100


async def next_message(server, action):
    """Do something, and return the next public message that has more than Details on it."""
    seen = len(server.public[CHANNEL])
    await action

    def arrived():
        return next((m for m in server.public[CHANNEL][seen:] if set(buttons_of(m)) - {"Details"}), None)

    return await server.until(arrived)


async def tap(server, message):
    return await next_message(server, server.click(message, next(iter(buttons_of(message)))))


async def test_a_fight_survives_sigkill_and_is_finished_with_a_button_from_before(server, launch):
    process = await launch()
    message = await next_message(server, server.slash(CHANNEL, "fight"))
    # The dice are real, so a first blow can end the fight. Rematch is then the first button.
    while "Attack again" not in buttons_of(message):
        message = await tap(server, message)
    process.kill()
    await process.wait()

    process = await launch()
    await asyncio.sleep(0.2)  # Had the kill come before the round was marked as sent, it is posted again now.
    while "Rematch" not in buttons_of(message):
        message = await tap(server, message)

    process.terminate()
    assert await process.wait() == 0
    log = launch.log.read_text()
    assert server.syncs == 1
    assert "permissions=274877959168" in log
    assert "Stopped" in log
    assert "Traceback" not in log
    assert TOKEN not in log


async def test_a_round_committed_but_not_posted_goes_out_at_the_next_start(server, launch):
    process = await launch()

    async def die_before_replying(request):
        if "/webhooks/" in request.path:
            process.kill()
            await asyncio.Event().wait()

    server.intercept = die_before_replying
    await server.slash(CHANNEL, "fight")
    await process.wait()
    server.intercept = None

    message = await next_message(server, launch())

    assert "The arena" in message["embeds"][0]["title"]


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("wrong", "refused")])
async def test_a_missing_or_refused_token_gets_the_steps_and_no_traceback(launch, token, cause):
    process = await launch(token=token, wait=False)
    assert await process.wait() == 1
    log = launch.log.read_text()
    assert cause in log
    assert "Reset Token" in log
    assert "Traceback" not in log
