"""An encounter: a fight, where it is played, and the entries of its log."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar, Union

from msgspec import Struct

from bot.model.campaign import CampaignSettings
from rules.dice.game_dice import Dice
from rules.fight import field, turns
from rules.fight.audience import Audience
from rules.fight.events import Event
from rules.fight.fingerprint import FIRST_RELEASE
from rules.fight.intents import Adjustment, Award, Command, Join, Set, Undo
from rules.fight.scene import Scene
from rules.fight.secrecy import searching, view
from rules.fight.state import TURN, Fight, Fighter
from rules.fight.system import AnyScene, AnySystem, Offer
from rules.tables import Seat, Tables

E = TypeVar("E", bound=Event)

BEST = "best"
"""The key of the answer that is each fighter's first offer, whatever that is."""


class Place(NamedTuple):
    """A channel or thread, and its server unless it is a direct message."""

    guild_id: int | None
    channel_id: int


class Caller(NamedTuple):
    """A person, and whether they are a GM of the campaign where they are."""

    user_id: int
    is_gm: bool = False


PUBLIC_READER = Caller(0)
"""The reader of a public message."""


class FightOptions(Struct, frozen=True, omit_defaults=True):
    """The options of a `/fight`, kept for the rematch."""

    scenario: str | None = None
    character: str | None = None
    foe: str | None = None


class Balance(Struct, frozen=True):
    """How a `/fight` began: so many `heroes` on the player's `side`, against these `foes`."""

    side: str
    heroes: int
    foes: tuple[Seat, ...]


class Setup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How an encounter is run. A `throwaway` one uses copies of sheets, and has its `host` as GM.

    One with a `balance` gains foes as friends join. `reminded_of` is the last deadline that had its reminder.
    `adventure` is the id of the run that it is part of. With `mercy`, that brings its dead heroes round.
    """

    title: str
    about: str = ""
    host: int
    throwaway: bool = False
    campaign_id: int | None = None
    customs: CampaignSettings = CampaignSettings(secret=False)
    billing: FightOptions | None = None
    balance: Balance | None = None
    reminded_of: int | None = None
    adventure: int | None = None
    mercy: bool = False


class LogEntry(Struct, Generic[E], kw_only=True, omit_defaults=True):
    """One person's commands, given in `round`, and all that they set off.

    It `asks` if it put new questions, which need new buttons whether or not there is anything to tell.
    `rules` names the rules that worked it out.
    """

    user_id: int
    round: int
    commands: list[Command]
    events: list[E]
    asks: bool = False
    rules: str = FIRST_RELEASE

    @property
    def is_public(self) -> bool:
        return self.asks or any(event.audience is Audience.PUBLIC for event in self.events)

    @property
    def is_secret(self) -> bool:
        """Whether only the GM may know of this entry: it has nothing public, and nobody's declaration."""
        return not self.is_public and all(
            isinstance(c.intent, Join | Set | Adjustment | Award) or c.unseen or c.audience is Audience.GM
            for c in self.commands
        )

    @property
    def undo(self) -> Undo | None:
        return next((c.intent for c in self.commands if isinstance(c.intent, Undo)), None)


class Absence(NamedTuple):
    """What a person missed: `entries`, up to revision `last`. They last acted `since`, if they ever did."""

    since: int | None
    entries: list[LogEntry[Event]]
    last: int


@cache
def entry_type(system: AnySystem) -> type[LogEntry[Event]]:
    """Return the type that reads the entries of a system's log."""
    return LogEntry[Union[*system.event_types()]]  # type: ignore[misc, return-value]


@dataclass(slots=True, kw_only=True)
class Encounter:
    """A fight at one revision. Each reader gets its own copy, and may change it.

    `deadline` is when its turn timer runs out, and `claims` the characters that it held when last stored.
    One that `known_to` returned has its `reader`, and the `whole` that it was made from.
    """

    id: int
    place: Place
    system: AnySystem
    tables: Tables[Any]
    tables_hash: str
    setup: Setup
    fight: Fight[Fighter]
    revision: int = 0
    touched_at: int = 0
    deadline: int | None = None
    claims: frozenset[int] = frozenset()
    reader: Caller | None = None
    whole: "Encounter | None" = None

    def known_to(self, reader: Caller) -> "Encounter":
        """Return the encounter as a person may know it. Make all that they are shown from this."""
        if self.reader == reader:
            return self
        whole = self.whole or self
        fight = view.fight_for(self.system, self.tables, whole.fight, self._viewer(reader))
        return replace(whole, fight=fight, reader=reader, whole=whole)

    def events_for(self, reader: Caller, events: Iterable[Event]) -> Iterator[Event]:
        """Yield the events that a person may learn of."""
        return view.events_for(self.fight, events, self._viewer(reader))

    def _viewer(self, reader: Caller) -> view.Viewer:
        return view.Viewer(
            reader.user_id,
            self.knows_secrets(reader),
            sees_tags=not self.setup.customs.secret,
            is_host=self.is_gm(reader) and not reader.is_gm,
            sees_through_fog=self.sees_through_fog(reader),
        )

    def sees_through_fog(self, caller: Caller) -> bool:
        """Return whether a person is shown the whole map. The host of a `/fight` is a player, and is not."""
        return caller.is_gm or (self.knows_secrets(caller) and self.setup.billing is None)

    def knows_secrets(self, caller: Caller) -> bool:
        """Return whether a person has the GM's view. A host has it until a real GM brings in a secret."""
        return caller.is_gm or (self.is_gm(caller) and not self.fight.overseen)

    def outranks_host(self, caller: Caller) -> bool:
        """Return whether a person is a real GM in a fight that someone else hosts."""
        return caller.is_gm and self.setup.throwaway and caller.user_id != self.setup.host

    def may_run(self, caller: Caller, fighter: Fighter) -> bool:
        """Return whether a person may answer for a fighter. A host may for those that are nobody's."""
        return (
            caller.is_gm or fighter.owner == caller.user_id or (fighter.owner is None and self.is_gm(caller))
        )

    def is_gm(self, caller: Caller) -> bool:
        return caller.is_gm or (self.setup.throwaway and caller.user_id == self.setup.host)

    def fighters_of(self, caller: Caller) -> list[Fighter]:
        """Return the fighters that a person runs: first those awaited, last those who are out."""
        awaited = {fighter.id for fighter in self.fight.awaited()}
        own = [fighter for fighter in self.fight.present() if fighter.owner == caller.user_id]
        return sorted(own, key=lambda fighter: (fighter.id not in awaited, fighter.is_out))

    def minded_for(self, caller: Caller) -> list[Fighter]:
        """Return a person's fighters that a GM or the bot runs until they are back."""
        return [fighter for fighter in self.fight.present() if fighter.absent == caller.user_id]

    def allies_of(self, caller: Caller) -> list[Fighter]:
        """Return the others of a person's side, less the GM's. One who is on two sides has no allies."""
        own = [*self.fighters_of(caller), *self.minded_for(caller)]
        sides = {fighter.side for fighter in own}
        others = (f for f in self.seen_by(caller) if not f.npc and f.owner != caller.user_id)
        return [fighter for fighter in others if sides == {fighter.side}]

    def seat_of(self, fighter: Fighter) -> int:
        """Return a fighter's place in the order of joining, which is short enough for a button to carry."""
        return list(self.fight.fighters).index(fighter.id)

    def seen_by(self, caller: Caller) -> list[Fighter]:
        """Return the fighters present that a person may know of."""
        return self.known_to(caller).fight.present()

    def heard_of(self, caller: Caller) -> list[Fighter]:
        """Return those that `seen_by` does, and also a scenario's foes that are out of sight."""
        seen = {fighter.id: fighter for fighter in self.seen_by(caller)}
        everyone = (self.whole or self).fight.present()
        return [seen.get(f.id, f) for f in everyone if f.id in seen or not (f.npc or f.hidden)]

    def shows_numbers(self, fighter: Fighter, caller: Caller) -> bool:
        """Return whether a person may know a fighter's figures, and not only how it looks."""
        return (
            not (self.setup.customs.secret and fighter.npc)
            or fighter.owner == caller.user_id
            or self.is_gm(caller)
        )

    def shows_event(self, event: Event, caller: Caller) -> bool:
        return any(self.events_for(caller, [event]))

    def offers(self, fighter: Fighter, *, brief: bool = False) -> Iterator[Offer]:
        """Return the one-tap answers to the fighter's prompt, if it has one.

        Where a secret changes what can be done at all, they are the true answers, without their odds.
        A caller that opens no menu asks for them `brief`, which spares working out the odds of those in one.
        """
        if fighter.id not in self.fight.prompts:
            return iter([])
        in_fog = self.fight.seen is not None and fighter.is_players
        offers = (self._offers_in_fog if in_fog else self._offers)(fighter, brief=brief)
        return iter(turns.flight_first(offers)) if field.is_called_away(self.scene(), fighter) else offers

    def _offers_in_fog(self, fighter: Fighter, *, brief: bool) -> Iterator[Offer]:
        """Return the answers that follow from what the party sees: with no foe in sight, first a search."""
        whole = self.whole or self
        fogged = replace(whole, fight=view.in_fog(whole.fight))
        offers = (fogged.known_to(self.reader) if self.reader else fogged)._offers(fighter, brief=brief)
        if fogged.fight.foes_of(fighter) or self.fight.prompts[fighter.id].kind != TURN:
            return offers
        usual = list(offers)
        if usual[0].key == "flee" or any(offer.key == "just-move" for offer in usual):
            return iter(usual)  # The player has chosen a way already.
        step = searching.search(whole.scene(), whole.fight.fighters[fighter.id])
        return chain([Offer(searching.SEARCH, step)], (offer for offer in usual if offer.intent != step))

    def _offers(self, fighter: Fighter, *, brief: bool) -> Iterator[Offer]:
        offers_of = self.system.brief_offers if brief else self.system.offers
        offers = offers_of(self.scene(), self.fight.fighters[fighter.id])
        if self.whole is None or self.whole.fight is self.fight:
            return offers
        known, true = list(offers), list(self.whole._offers(fighter, brief=brief))
        if {offer.key for offer in known} == {offer.key for offer in true}:
            return iter(known)
        return (offer._replace(odds=None) for offer in true)

    def scene(self) -> AnyScene:
        """Return a scene for asking the rules questions. Its dice are not the fight's."""
        return Scene(self.fight, self.tables, _IDLE_DICE)


_IDLE_DICE = Dice(Random(0))
