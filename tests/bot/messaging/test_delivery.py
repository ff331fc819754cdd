from tests.support.table import text_of


def rounds_in(table):
    return [message.embeds[0].title for message in table.public()]


async def test_a_round_goes_to_the_channel_when_its_follow_up_is_refused(table):
    table.defer_answers()
    await table.slash(table.ann, "fight")
    table.script(attack=[99] * 3)
    table.env.inject_error("POST", "/webhooks/*", status=404, code=10015, times=None)
    await table.slash(table.ann, "attack")
    assert "Round 1" in text_of(table.last)


async def test_a_round_that_can_never_be_posted_is_skipped_for_good(table):
    table.defer_answers()
    await table.slash(table.ann, "fight")
    table.script(attack=[99] * 3)
    table.env.inject_error("POST", "/webhooks/*", status=404, code=10015, times=None)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await table.slash(table.ann, "attack")
    await table.restart()
    assert (rounds_in(table), (await table.encounter()).fight.round) == (["⚔️ The arena"], 2)
