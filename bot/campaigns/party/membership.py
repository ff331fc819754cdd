"""Who is in a party, and who may act for it."""

from collections.abc import Sequence

from bot.campaigns.party.deals import Deal
from bot.characters.sheet_changes import is_dead
from bot.model.character import Character
from bot.model.encounter import Caller
from bot.model.party import MOST_MEMBERS
from rules import names
from rules.refusal import Refusal

PARTY = "party"


def means_party(typed: str | None, characters: Sequence[Character]) -> bool:
    """Return whether `typed` is the party. A character who is really called that comes first."""
    word = names.fold(typed or "")
    return word in (PARTY, f"the {PARTY}") and all(names.fold(c.name) != word for c in characters)


def living(deal: Deal) -> list[Character]:
    return [member for member in deal.members if not is_dead(member)]


def member_of(deal: Deal, caller: Caller) -> Character:
    """Return the caller's living member, the one chosen last if they have several, or refuse."""
    own = [member for member in living(deal) if member.owner_id == caller.user_id]
    if not own:
        raise Refusal("You have no living character in the party. Press Join on /party first.")
    return max(own, key=lambda member: member.chosen)


def led_by(deal: Deal, caller: Caller, *, whole: bool = False) -> list[Character]:
    """Return the living members for whom the caller speaks: a GM for all, and a player for their own.

    In what a party does as a `whole`, such as resting, any member speaks for all.
    """
    if not caller.is_gm:
        member_of(deal, caller)
    members = [
        member for member in living(deal) if whole or caller.is_gm or member.owner_id == caller.user_id
    ]
    if not members:
        raise Refusal("Every member of the party is dead. Name those that you mean.")
    return members


def admit(deal: Deal, characters: Sequence[Character]) -> list[Character]:
    """Make members of those who are not yet, and return them."""
    new = [deal.character(c.id) for c in characters if c.id not in deal.party.members]
    if not new:
        raise Refusal(f"{_are(characters)} in the party already.")
    if dead := [character for character in new if is_dead(character)]:
        raise Refusal(f"{_are(dead)} dead, and cannot join. Make another with /character create.")
    if len(deal.members) + len(new) > MOST_MEMBERS:
        raise Refusal(f"A party can have at most {MOST_MEMBERS} members. Someone must leave first.")
    deal.party.members = [character.id for character in (*deal.members, *new)]
    return new


def dismiss(deal: Deal, characters: Sequence[Character]) -> list[Character]:
    """Take members out, and return them. They keep what they carry, and the party keeps its purse."""
    leaving = [character for character in characters if character.id in deal.party.members]
    if not leaving:
        raise Refusal(f"{_are(characters)} not in the party.")
    deal.party.members = [m.id for m in deal.members if all(m.id != gone.id for gone in leaving)]
    return leaving


def _are(characters: Sequence[Character]) -> str:
    listed = names.listed(character.name for character in characters) or "No living character"
    return f"{listed} {'are' if len(characters) > 1 else 'is'}"
