"""Discord's limits on a message."""

from bot.messaging.controls import build_view
from bot.narration.text import length


def assert_within_limits(message):
    assert message.content or message.embeds
    assert length(message.content) <= 2000
    assert len(message.embeds) <= 10
    assert sum(len(embed) for embed in message.embeds) <= 6000
    for embed in message.embeds:
        assert length(embed.title or "") <= 256
        assert length(embed.description or "") <= 4096
        assert all(0 < length(field.value) <= 1024 for field in embed.fields)
    ids = [item.custom_id for item in build_view(message.controls).children]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
