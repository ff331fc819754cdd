"""`make test-install` also runs this against Lanista installed outside the checkout, with no extras."""

import pytest

from tests.wire.host import INSTALLED, exit_code, kill, stop
from tests.wire.player import buttons_of


async def test_a_fight_survives_sigkill_and_is_finished_with_a_button_from_before(server, host, player):
    process = await host.run()
    await player.start()
    # The dice are real, so a first blow can end the fight. Rematch is then the first button.
    while "Attack again" not in buttons_of(player.prompt):
        await player.advance()
    await kill(process)

    process = await host.run()
    await player.finish()
    await stop(process)

    assert server.count("PUT /api/applications") == 1
    assert "permissions=274877959168" in host.log
    assert "Stopped" in host.log


async def test_a_worker_process_finds_the_same_copy_of_lanista(host, player):
    await host.run()
    await player.start()
    forecast = await player.answered(player.slash("encounter odds"))
    assert "Victory for" in forecast.answers[0]["embeds"][0]["description"]


@pytest.mark.skipif(not INSTALLED, reason="run it with: make test-install")
@pytest.mark.parametrize(
    ("setting", "extra"),
    [
        ({"LANISTA_DATABASE_URL": "postgresql://127.0.0.1/lanista"}, ".[postgres]"),
        ({"LANISTA_METRICS_PORT": "9464"}, ".[metrics]"),
    ],
)
async def test_a_setting_that_needs_an_extra_says_how_to_install_it(host, setting, extra):
    process = await host.spawn("run", **setting)
    assert await exit_code(process) == 1
    assert extra in host.log
