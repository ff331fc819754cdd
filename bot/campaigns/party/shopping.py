"""A campaign's shop, and buying and selling there."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.campaigns.party import membership
from bot.campaigns.party.deals import Deal
from bot.campaigns.services import Services
from bot.characters.sheet_changes import in_a_fight, is_dead
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import Caller
from bot.model.party import THE_PARTY, THE_SHOP, Holder, holder
from bot.store.shelves import SHOP, Kept
from rules import goods
from rules.goods import Bundle, sharing, trade
from rules.goods.trade import Shop, Trade
from rules.refusal import Refusal


class Counter:
    """A deal and the `shop`, whose changes are committed together."""

    def __init__(self, deal: Deal, shop: Shop) -> None:
        self.deal, self.shop, self.tables = deal, shop, deal.campaign.tables

    def browsing(self, caller: Caller) -> Character | None:
        """Return the active character of someone who looks at the list. A GM may look while it is closed."""
        if not caller.is_gm:
            trade.require_open(self.shop)
        return self.deal.active(caller.user_id)

    def buy(self, buyer_id: int, item: str, count: int) -> Trade:
        buyer = holder(self._customer(buyer_id))
        bought = trade.buying(self.tables, self.shop, item, count)
        self.deal.move(buyer, THE_SHOP, Bundle(bought.coins))
        self.deal.move(THE_SHOP, buyer, bought.goods)
        self.shop = bought.shop
        return bought

    def sell(self, seller_id: int, item: str, count: int) -> Trade:
        """Sell a character's own thing, or else one from the stash, whose price goes to the purse."""
        seller = self._customer(seller_id)
        (name,) = sharing.part_of(Bundle(goods=self.may_sell(seller)), seller.name, item, count).goods
        return self._sell(holder(seller) if name in owned_by(seller).goods else THE_PARTY, name, count)

    def may_sell(self, seller: Character) -> dict[str, int]:
        """Return a character's goods and, for a member, those in the stash of which it has none."""
        party = self.deal.party
        return (party.stash if seller.id in party.members else {}) | owned_by(seller).goods

    @property
    def sold_from_stash(self) -> bool:
        return any(transfer.giver.party for transfer in self.deal.transfers)

    def sell_treasure(self, caller: Caller) -> list[Trade]:
        """Sell all the treasure in the stash, for the purse, on the word of a member or a GM."""
        if not caller.is_gm:
            membership.member_of(self.deal, caller)
        treasure = trade.treasure_in(self.tables, self.shop, self.deal.party.stash)
        if not treasure:
            raise Refusal("The stash has no treasure left to sell. See /party.")
        return [self._sell(THE_PARTY, name, count) for name, count in treasure.items()]

    def _sell(self, seller: Holder, name: str, count: int) -> Trade:
        sold = trade.selling(self.tables, self.shop, name, count)
        self.deal.move(seller, THE_SHOP, sold.goods)
        self.deal.move(THE_SHOP, seller, Bundle(sold.coins))
        self.shop = sold.shop
        return sold

    def _customer(self, key: int) -> Character:
        trade.require_open(self.shop)
        character = self.deal.character(key)
        if character.claimed_by:
            raise in_a_fight(character)
        if is_dead(character):
            raise Refusal(
                f"{character.name} is dead, and cannot trade. "
                "Choose another with /character use, or make one with /character create."
            )
        return character


def owned_by(character: Character) -> Bundle:
    return goods.carried(character.system, character.tables, character.sheet)


async def shop_of(client: Services, campaign: Campaign) -> Shop:
    return (await _stored(client, campaign)).body


async def look(client: Services, campaign: Campaign) -> Counter:
    """Return the shop and its customers as they stand."""
    return Counter(await client.parties.look(campaign), await shop_of(client, campaign))


@asynccontextmanager
async def trading(client: Services, campaign: Campaign, user_id: int, reason: str) -> AsyncIterator[Counter]:
    """Yield a fresh counter, and commit it at the end of the block, unless that raises."""
    async with client.parties.dealing(campaign, user_id, reason) as deal:
        kept = await _stored(client, campaign)
        counter = Counter(deal, kept.body)
        yield counter
        if counter.shop != kept.body:
            deal.also.append(SHOP.saving(client.database, campaign, kept._replace(body=counter.shop)))


async def _stored(client: Services, campaign: Campaign) -> Kept[Shop]:
    return await SHOP.get(client.database, campaign) or Kept("", Shop())
