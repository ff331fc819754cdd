"""The buttons and lists of an adventure's lobby, scenes and ending."""

from bot.client import Interaction, Lanista
from bot.narration.adventure import lobby
from cogs.common import adventures
from cogs.common.controls import control
from cogs.common.replies import acknowledge, reply
from rules.adventure.intents import Buy, CloseVote, SellTreasure, SetOut, Tend, Vote
from rules.adventure.stage import NotInTheParty
from rules.refusal import Refusal


@control("adventure-start")
async def start(interaction: Interaction, key: str | None = None) -> None:
    await adventures.start_named(interaction, key)


@control("adventure-choose")
async def choose(interaction: Interaction) -> None:
    await acknowledge(interaction)
    known = await interaction.client.library.names(await adventures.campaign_here(interaction))
    await reply(interaction, lobby.choice_of(known))


@control("adventure-join")
@control("adventure-take")
async def join(interaction: Interaction, run_id: str, like: str | None = None) -> None:
    async with adventures.asking(interaction) as request:
        if step := await adventures.join(interaction, request, int(run_id), like):
            await adventures.show(interaction, step)


@control("adventure-begin")
async def begin(interaction: Interaction, run_id: str) -> None:
    manager, set_out = interaction.client.adventures, SetOut(interaction.user.id)
    async with adventures.asking(interaction) as request:
        try:
            await manager.play(request, set_out, int(run_id))
        except NotInTheParty:
            await adventures.join(interaction, request, int(run_id))
            await manager.play(request, set_out, int(run_id))


@control("adventure-vote")
async def vote(interaction: Interaction, run_id: str, step: str, choice: str) -> None:
    """Vote. One who is not in the party joins it first."""
    manager, ballot = interaction.client.adventures, Vote(interaction.user.id, int(step), int(choice))
    async with adventures.asking(interaction) as request:
        try:
            await adventures.show(interaction, await manager.play(request, ballot, int(run_id)))
        except NotInTheParty:
            if await adventures.join(interaction, request, int(run_id)):
                await adventures.show(interaction, await manager.play(request, ballot, int(run_id)))


@control("adventure-close")
async def close_vote(interaction: Interaction, run_id: str, step: str) -> None:
    await adventures.play(interaction, CloseVote(int(step), interaction.user.id), int(run_id))


@control("adventure-tend")
async def tend(interaction: Interaction, run_id: str) -> None:
    await adventures.play(interaction, Tend(interaction.user.id), int(run_id))


@control("adventure-buy")
async def buy(interaction: Interaction, run_id: str, item: str) -> None:
    await adventures.play(interaction, Buy(interaction.user.id, item), int(run_id))


@control("adventure-sell")
async def sell(interaction: Interaction, run_id: str) -> None:
    await adventures.play(interaction, SellTreasure(interaction.user.id), int(run_id))


@control("adventure-end")
async def end(interaction: Interaction, run_id: str) -> None:
    async with adventures.asking(interaction) as request:
        await interaction.client.adventures.end(request, int(run_id))


@control("adventure-fight")
async def open_fight(interaction: Interaction, run_id: str) -> None:
    manager = interaction.client.adventures
    async with adventures.asking(interaction) as request:
        await manager.current(request.place, int(run_id))
        if not await manager.open_fight(request.place, request.route):
            raise Refusal("That fight has begun already. See /adventure status.")


async def setup(bot: Lanista) -> None:
    """The handlers above register themselves."""
