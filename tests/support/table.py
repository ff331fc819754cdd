"""The real bot on SimCord, with a server, a channel, a GM and two players."""

import asyncio
from importlib import import_module
from random import Random

import discord

from bot.client import Lanista
from bot.messaging import interaction_protocol
from bot.model.campaign import CampaignSettings
from bot.model.encounter import Place
from rules.dice.game_dice import Dice
from rules.fight import engine
from rules.registry import SYSTEMS
from tests.support.dice import ScriptedDice


class QuickStarter(Lanista):
    """Sets up each cog from its imported module. discord.py would run the module again for every bot."""

    async def load_extension(self, name):
        await import_module(name).setup(self)


def new_bot(settings, client=Lanista):
    return client(settings, shard_count=1)


def text_of(message):
    """Return all that a message shows or says, to search in."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text, embed.author.name]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    parts += [attachment.description for attachment in message.attachments]
    return "\n".join(part for part in [*parts, *labels_of(message)] if part)


def controls_of(message):
    rows = getattr(message, "message", message).components
    return [control for row in rows for control in row.children]


def labels_of(message):
    return [control.label for control in controls_of(message) if isinstance(control, discord.Button)]


def private_reply(result):
    """Return the private reply to an interaction, which may follow a public one. Fail if there is none."""
    replies = [reply for reply in (result.response, *result.followups) if reply and reply.ephemeral]
    assert replies, "nothing was said in private"
    return replies[0]


def told(result):
    """Return what was said in private, which is nothing if a round was the whole answer."""
    response = result.response
    if response and not response.ephemeral and not any(reply.ephemeral for reply in result.followups):
        return ""
    return text_of(private_reply(result))


async def file_in(result):
    """Return the bytes of the file that came with a private reply."""
    return await private_reply(result).attachments[0].read()


class Table:
    def __init__(self, env, settings, monkeypatch):
        self.env, self.settings, self._monkeypatch = env, settings, monkeypatch
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("arena")
        role = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.guild.add_member(env.create_user("gm"), roles=[role])
        self.ann, self.bob = self.player("ann"), self.player("bob")

    def player(self, name):
        return self.guild.add_member(self.env.create_user(name))

    @property
    def bot(self):
        return self.env.bot

    def public(self, channel=None):
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    @property
    def last(self):
        """The newest public message."""
        return self.public()[-1]

    async def slash(self, actor, command, /, **options):
        """Run a command in the channel. Write the option `as` as `as_`."""
        return await actor.slash(self.channel, command, **{key.rstrip("_"): v for key, v in options.items()})

    async def encounter(self):
        return await self.bot.encounters.current(Place(self.guild.id, self.channel.id))

    async def fighter(self, key):
        return (await self.encounter()).fight.fighters[key]

    async def muster(self, *players, like="orc", **foes):
        """Start an encounter as the GM, add foes, have `players` join, and begin."""
        await self.slash(self.gm, "encounter start", distance=5)
        await self.slash(self.gm, "encounter add", like=like, **foes)
        for player in players:
            await self.slash(player, "encounter join")
        await self.slash(self.gm, "encounter begin")

    async def adopt(self, system="mml", **customs):
        """Give the server's default campaign a system and customs."""
        campaigns, system = self.bot.campaigns, SYSTEMS[system]
        async with campaigns.changing(self.guild.id) as server:
            campaign = server.default._replace(
                system=system, tables=system.tables, customs=CampaignSettings(**customs)
            )
            await self.bot.database.write(campaigns.store.saving(campaign))

    def script(self, **faces):
        """Make the coming rolls of these purposes show `faces`. All other rolls are seeded."""
        dice = ScriptedDice(faces, others=Dice(Random(0)))
        self._monkeypatch.setattr(engine, "Dice", lambda rng: dice)
        return dice

    def defer_answers(self):
        """Answer as the bot does when it is slow: with a receipt every time, and then the round."""
        self._monkeypatch.setattr(interaction_protocol, "SECONDS_BEFORE_DEFERRING", float("-inf"))

    async def at_once(self, *moves):
        """Call each move, hold the bot until all have arrived, and return their results."""
        start, promise = asyncio.Event(), interaction_protocol.promise

        async def held(interaction, coming):
            await self.env.external_wait(start.wait(), reason="the other moves")
            await promise(interaction, coming)

        with self._monkeypatch.context() as patch:
            patch.setattr(interaction_protocol, "promise", held)
            results = [await move() for move in moves]
        start.set()
        await self.env.settle()
        return results

    async def restart(self):
        old = self.bot
        await self.env.restart_bot(new_bot(self.settings, type(old)))
        await old.encounters.drain()
        old.workers.close()
        await old.database.close()

    async def tap_to_the_end(self, actor):
        """Press the first button of each round until the fight is over, and return the closing message."""
        for _ in range(200):
            if not await self.bot.encounters.store.live_in(self.channel.id):
                return self.last
            await actor.click(self.last, label=labels_of(self.last)[0])
        raise AssertionError("the fight never ended")
