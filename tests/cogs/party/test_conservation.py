"""Whatever a group does, and in whatever order, the ledger accounts for every coin and every thing."""

from collections import Counter, defaultdict
from functools import partial
from random import Random

import discord
import pytest

from bot.campaigns.party import shopping
from bot.store import characters as store
from rules.goods import Bundle
from tests.cogs.character.helpers import create, every_game, play
from tests.cogs.party.helpers import card, lines
from tests.support.campaigns import campaign_at, shown
from tests.support.table import controls_of, labels_of

STEPS, RELICS = 16, 4
WITHIN_THE_GROUP = ("gift", "split", "taken", "death")


class Group:
    """A GM and two players. Each method that returns a move gets it ready, so that several can go at once."""

    def __init__(self, table, system, seed):
        self.table, self.system, self.rng = table, system, Random(seed)
        self.players = {"Brunna": table.ann, "Wren": table.bob}
        self.victories = []

    async def gather(self):
        table = self.table
        await play(table, self.system)
        for (name, player), template in zip(
            self.players.items(), self.system.tables.characters, strict=False
        ):
            await create(table, player, name, template)
        await table.slash(table.gm, "party", add="everyone")
        await table.slash(table.gm, "gm award", who="party", coins=300)
        await table.slash(table.gm, "shop stock", item="Relic", price=7, count=RELICS)
        await table.slash(table.ann, "give", to="party", coins=41)

    def someone(self):
        return self.rng.choice(list(self.players.values()))

    async def thing_of(self, player):
        character = await self.table.bot.characters.active(await campaign_at(self.table), player.id)
        return self.rng.choice(["Relic", *shopping.owned_by(character).goods])

    async def give(self):
        giver, to = self.someone(), self.rng.choice(["party", "party", *self.players])
        item, coins = await self.thing_of(giver), self.rng.choice([1, 9, 30, 9999])
        return lambda: self.table.slash(giver, "give", to=to, item=item, coins=coins)

    async def buy(self):
        wares = [name for name, ware in self.system.tables.wares.items() if ware.price < 60]
        buyer, item = self.someone(), self.rng.choice(["Relic", *self.rng.sample(wares, 2)])
        count = self.rng.randint(1, 3)
        return lambda: self.table.slash(buyer, "shop buy", item=item, count=count)

    async def sell(self):
        item = await self.thing_of(seller := self.someone())
        return lambda: self.table.slash(seller, "shop sell", item=item)

    async def award(self):
        who, coins = self.rng.choice(["party", *self.players]), self.rng.choice([-20, 15, 40])
        return lambda: self.table.slash(self.table.gm, "gm award", who=who, coins=coins)

    async def share(self):
        """Split the purse, or take something from the stash."""
        message = await card(self.table, player := self.someone())
        label = self.rng.choice([label for label in labels_of(message) if label != "Leave"])
        if label != "Take":
            return lambda: player.click(message, label=label)
        things = shown(await player.click(message, label=label))
        first = controls_of(things)[0]
        if isinstance(first, discord.SelectMenu):
            option = self.rng.choice(first.options)
            choose = partial(player.select, things, [option.value], custom_id=first.custom_id)
            if "×" not in option.label:
                return choose
            form = await choose()
        else:
            form = await player.click(things, label=first.label)
        return lambda: player.submit_modal(form, {"0": "all"})

    async def loot(self):
        player, closing = self.someone(), self.rng.choice(self.victories[-2:])
        return lambda: player.click(closing, label="Loot")

    async def use(self):
        item = await self.thing_of(user := self.someone())
        return lambda: self.table.slash(user, "use", item=item)

    async def undo(self):
        return lambda: self.table.slash(self.table.gm, "encounter undo")

    async def leave(self):
        player = self.someone()
        return lambda: self.table.slash(player, "encounter leave")

    async def attack(self):
        player = self.someone()
        return lambda: self.table.slash(player, "attack")

    async def at_once(self, *kinds):
        """Make one or two moves at the same moment, either of which may be a double tap."""
        moves = []
        for kind in self.rng.choices(kinds, k=self.rng.randint(1, 2)):
            for state in [self.rng.getstate()] * self.rng.choice([1, 1, 2]):
                self.rng.setstate(state)
                moves.append(await kind())
        await self.table.at_once(*moves)
        if self.rng.random() < 0.06:
            await self.table.restart()
        await self.audit()

    async def fight(self):
        table = self.table
        await table.muster(*self.players.values(), count=2)
        for _ in range(4):
            await self.at_once(self.award, self.undo, self.attack, self.leave, self.use, self.give, self.buy)
        await table.slash(table.gm, "encounter end")
        await table.muster(*self.players.values())
        for foe in (await table.encounter()).fight.standing():
            if foe.npc:
                await table.slash(table.gm, "act", what="yield", as_=foe.name)
        self.victories.append(table.last)

    async def audit(self):
        """Add the ledger up, and compare it with what is stored. A fight settles up as it is left."""
        bot, campaign = self.table.bot, await campaign_at(self.table)
        booked = defaultdict(Bundle)
        for line in await lines(self.table):
            for transfer in line.body.transfers:
                giver, taker = (
                    end.character or (end.party and "party") for end in (transfer.giver, transfer.taker)
                )
                assert (giver and taker) or line.body.reason not in WITHIN_THE_GROUP
                booked[giver] += -transfer.bundle
                booked[taker] += transfer.bundle
        counter = await shopping.look(bot, campaign)
        owned = {c.id: shopping.owned_by(c) for c in await store.load(bot.database, campaign)}
        owned["party"] = Bundle(counter.deal.party.coins, counter.deal.party.stash)

        assert owned == {key: booked[key] for key in owned}
        relics = sum(bundle.goods.get("Relic", 0) for bundle in owned.values())
        assert relics + counter.shop.stock["Relic"].count == RELICS


@every_game
@pytest.mark.parametrize("seed", [1])
async def test_nothing_is_made_or_lost_beyond_what_the_ledger_records(table, system, seed):
    group = Group(table, system, f"{system.id} {seed}")
    await group.gather()

    await group.fight()
    await table.at_once(*[await group.loot() for _ in range(3)])
    await table.restart()
    for _ in range(STEPS):
        await group.at_once(
            group.give, group.give, group.buy, group.sell, group.share, group.award, group.use, group.loot
        )

    vital = {"part": "head"} if system.id == "mml" else {}
    kill = partial(table.slash, table.gm, "gm damage", who="Wren", amount=10_000, **vital)
    await table.at_once(await group.give(), kill, await group.share(), await group.sell())
    await group.audit()

    reasons = Counter(line.body.reason for line in await lines(table))
    assert (reasons["loot"], reasons["death"]) == (1, 1)
    assert len(reasons) >= 6, "too few kinds of move went through for this to show much"
