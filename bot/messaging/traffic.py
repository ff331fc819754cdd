"""What has lately passed between a client and Discord: interactions taken up, and follow-ups sent."""

import time
from collections import Counter, deque
from weakref import WeakKeyDictionary

import discord

# Discord is reported to allow about 30 follow-ups a minute in a channel, private ones included.
# Rounds have another way to go, so they leave the last ten to private replies.
FOLLOW_UPS_FOR_ROUNDS = 20
_SECONDS_COUNTED = 60
_INTERACTIONS_REMEMBERED = 5000


class Traffic:
    def __init__(self) -> None:
        self._interactions: set[int] = set()
        self._arrivals: deque[int] = deque()
        self._follow_ups: deque[tuple[float, int]] = deque()
        self._by_channel: Counter[int] = Counter()

    def take_up(self, interaction_id: int) -> bool:
        """Return whether an interaction is new: Discord may deliver one twice."""
        if interaction_id in self._interactions:
            return False
        self._interactions.add(interaction_id)
        self._arrivals.append(interaction_id)
        if len(self._arrivals) > _INTERACTIONS_REMEMBERED:
            self._interactions.remove(self._arrivals.popleft())
        return True

    def count_follow_up(self, channel_id: int) -> None:
        self._forget_old_follow_ups()
        self._follow_ups.append((time.monotonic(), channel_id))
        self._by_channel[channel_id] += 1

    def is_near_the_limit(self, channel_id: int) -> bool:
        """Return whether another follow-up in this channel might have to wait."""
        self._forget_old_follow_ups()
        return self._by_channel[channel_id] >= FOLLOW_UPS_FOR_ROUNDS

    def _forget_old_follow_ups(self) -> None:
        while self._follow_ups and self._follow_ups[0][0] < time.monotonic() - _SECONDS_COUNTED:
            _, channel_id = self._follow_ups.popleft()
            self._by_channel[channel_id] -= 1
            if not self._by_channel[channel_id]:
                del self._by_channel[channel_id]


_of_clients: WeakKeyDictionary[discord.Client, Traffic] = WeakKeyDictionary()


def traffic_of(client: discord.Client) -> Traffic:
    if client not in _of_clients:
        _of_clients[client] = Traffic()
    return _of_clients[client]
