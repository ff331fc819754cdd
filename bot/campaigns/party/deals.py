"""Whatever moves coins or goods is one transaction, with one line in the ledger."""

from msgspec.structs import replace

from bot.characters.sheet_changes import in_a_fight
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.party import MOST_IN_STASH, Holder, Party, Transfer
from bot.store import characters as store
from bot.store.books import ledger
from bot.store.connection.database import Database, Write
from bot.store.shelves import PARTY, Kept
from rules import goods
from rules.goods import Bundle
from rules.refusal import Refusal
from rules.sheets.sheet import MOST, Sheet


class Deal:
    """Changes to a party and to sheets, made on copies until `writes` are committed.

    Change `party` in place. Other writes that belong to the same transaction go in `also`.
    """

    def __init__(self, campaign: Campaign, party: Kept[Party], characters: list[Character]) -> None:
        self.campaign, self.party = campaign, party.body
        self.characters = {character.id: character for character in characters}
        self.transfers: list[Transfer] = []
        self.also: list[Write] = []
        self._party_as_read, self._as_read = party, dict(self.characters)

    @property
    def members(self) -> list[Character]:
        return [self.characters[key] for key in self.party.members if key in self.characters]

    def character(self, key: int) -> Character:
        if key not in self.characters:
            raise Refusal("That character is no longer in this campaign. See /character list.")
        return self.characters[key]

    def include(self, npc: Character) -> None:
        """Let an NPC give and take too."""
        self.characters[npc.id] = self._as_read[npc.id] = npc

    def active(self, owner_id: int) -> Character | None:
        own = (character for character in self.characters.values() if character.owner_id == owner_id)
        return max(own, key=lambda character: character.chosen, default=None)

    def move(self, giver: Holder, taker: Holder, bundle: Bundle) -> None:
        """Pass a bundle from one to the other, or refuse. The world outside has and takes anything."""
        if bundle:
            self._add(giver, -bundle)
            self._add(taker, bundle)
            self.transfers.append(Transfer(giver, taker, bundle))

    def rewrite(self, key: int, sheet: Sheet) -> None:
        """Give a character a new sheet, unless it is in a fight."""
        character = self.character(key)
        if character.claimed_by:
            raise in_a_fight(character)
        self.characters[key] = character._replace(sheet=sheet)

    def writes(self, database: Database, user_id: int, reason: str) -> list[Write]:
        writes = [
            store.replacing(character, self.characters[key].sheet)
            for key, character in self._as_read.items()
            if self.characters[key].sheet != character.sheet
        ]
        writes.append(PARTY.saving(database, self.campaign, self._party_as_read._replace(body=self.party)))
        return [*writes, *ledger.recording(self.campaign, user_id, reason, self.transfers), *self.also]

    def _add(self, to: Holder, bundle: Bundle) -> None:
        if to.character is not None:
            owner = self.character(to.character)
            self.rewrite(owner.id, goods.with_bundle(owner.system, owner.tables, owner.sheet, bundle))
        elif to.party:
            self._add_to_party(bundle)

    def _add_to_party(self, bundle: Bundle) -> None:
        after = Bundle(self.party.coins, self.party.stash)
        after += bundle.spelt_as_in(after)
        if after.coins < 0:
            raise Refusal(f"The purse has only {self.party.coins:,} coins, and that takes {-bundle.coins:,}.")
        for name, count in after.goods.items():
            if count < 0:
                left = self.party.stash.get(name, 0)
                raise Refusal(f"The stash has {f'only {left}' if left else 'no more'} of {name}. See /party.")
        if max([after.coins, *after.goods.values()]) > MOST or len(after.goods) > MOST_IN_STASH:
            raise Refusal(
                f"The party can keep {MOST_IN_STASH} kinds of thing, and {MOST:,} of each. Sell some."
            )
        self.party = replace(self.party, coins=after.coins, stash=after.goods)
