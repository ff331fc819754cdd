"""Gifts, and sharing out a party's purse and stash."""

from bot.campaigns.party import membership
from bot.campaigns.party.deals import Deal
from bot.characters.sheet_changes import in_a_fight, is_dead
from bot.model.character import Character, pick
from bot.model.encounter import Caller
from bot.model.party import THE_PARTY, Holder, holder
from rules import goods
from rules.goods import Bundle, sharing
from rules.refusal import Refusal


def give(deal: Deal, giver_id: int, to: str, item: str | None, count: int | None, coins: int) -> None:
    """Pass a character's coins or goods to the character, or the party, that `to` names."""
    giver = deal.character(giver_id)
    if giver.claimed_by:
        raise in_a_fight(giver)
    owned = goods.carried(giver.system, giver.tables, giver.sheet)
    deal.move(holder(giver), _taker(deal, giver, to), sharing.part_of(owned, giver.name, item, count, coins))


def take(deal: Deal, caller: Caller, bundle: Bundle) -> None:
    """Pass coins from the purse, or goods from the stash, to the caller's member."""
    deal.move(THE_PARTY, holder(membership.member_of(deal, caller)), bundle)


def split(deal: Deal, caller: Caller) -> None:
    """Share the purse evenly among the living members, on the word of one of them or of a GM."""
    members = membership.led_by(deal, caller, whole=True)
    each = sharing.share(deal.party.coins, len(members))
    for member in members:
        deal.move(THE_PARTY, holder(member), each)


def require_living(taker: Character) -> None:
    if is_dead(taker):
        raise Refusal(f"{taker.name} is dead, and can take no gift. Give it to the party, with /give.")


def _taker(deal: Deal, giver: Character, typed: str) -> Holder:
    everyone = list(deal.characters.values())
    if membership.means_party(typed, everyone):
        return THE_PARTY
    taker = pick(everyone, typed)
    if taker.id == giver.id:
        raise Refusal(f"{giver.name} is the one who is giving. Name another character, or the party.")
    require_living(taker)
    return holder(taker)
