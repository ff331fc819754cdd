"""CPU for a step of a shipped adventure, in turns with an MML duel round in the same process."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean

from tests.benchmarks.cpu import WARM_UP
from tests.benchmarks.rig import PICTURELESS, Figure, milliseconds, prompted, rigged
from tests.wire.player import buttons_of

ALONE = "a step of an adventure, with one player"
WAITING = "a vote that leaves a party of four waiting"
DECIDING = "that party's step, on its last vote"


async def steps(quick):
    async with rigged(PICTURELESS) as rig:
        duellist, loner, first = await rig.players(3)
        lone, party = Party([loner]), Party([replace(first, user=10 * first.user + n) for n in range(4)])
        samples = defaultdict(list)
        for _ in range(WARM_UP + (20 if quick else 120)):
            if not duellist.prompt or duellist.is_over:
                await prompted(duellist, duellist.slash("fight"))
            samples["round"].append(await rig.cpu_for(prompted(duellist, duellist.click())))
            for group, what in ((lone, ALONE), (party, DECIDING)):
                await group.come_to_a_choice()
                for player in group.players[:-1]:
                    samples[WAITING].append(await rig.cpu_for(group.press(player)))
                cost = await rig.cpu_for(group.press(group.players[-1]))
                if not group.is_fighting:
                    samples[what].append(cost)
    duel = fmean(samples["round"][WARM_UP:])
    for what in (ALONE, WAITING, DECIDING):
        cost, beside = fmean(samples[what][WARM_UP:]), f"a duel round {milliseconds(duel)}"
        yield Figure(f"CPU for {what}", milliseconds(cost), beside, cost / duel, "≤ 1 ×", cost <= duel)


class Party:
    """Players who play `ludus` again and again on the campaign's characters, pressing only first buttons."""

    def __init__(self, players):
        self.players, self.leader = players, players[0]

    @property
    def newest(self):
        return next((m for m in reversed(self.leader.seen) if _first_action(m)), None)

    @property
    def is_fighting(self):
        return not _first_action(self.newest).startswith("adventure-")

    async def press(self, player):
        await player.answered(player.click(message=self.newest))

    async def come_to_a_choice(self):
        while not (self.newest and _first_action(self.newest) == "adventure-vote"):
            if self.newest and self.is_fighting:
                for player in self.players:
                    if self.is_fighting:
                        await self.press(player)
            else:
                await self._set_out()

    async def _set_out(self):
        await self.leader.answered(self.leader.slash("adventure start", name="ludus"))
        for player in self.players:
            await player.answered(player.click("Join", self.newest))
        await self.press(self.leader)


def _first_action(message):
    return next(iter(buttons_of(message).values()), "").partition(":")[0]
