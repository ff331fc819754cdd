"""Call for a check from several, and roll it for each of them once, wherever they now are."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.characters.manager import Characters
from bot.characters.sheet_changes import new_dice
from bot.encounters import plans
from bot.encounters.manager import Encounters, Played
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import PUBLIC_READER, Caller, Encounter
from bot.model.group_check import Asked, GroupCheck, Roller, Standing
from bot.model.request import Request
from bot.store import pending
from bot.store.connection.database import Database, Write
from rules import names
from rules.fight import targets
from rules.fight.audience import Audience
from rules.fight.intents import Check, Command
from rules.fight.state import Fighter
from rules.refusal import Refusal
from rules.sheets import fields

MOST_ASKED = 20
DAYS_OPEN = 30
_KIND = "group-check"


def asked_in(encounter: Encounter, caller: Caller, who: str | None) -> list[Asked]:
    """Return the fighters that `who` names, or the players'. The call is public, so none is a secret."""
    seen = encounter.seen_by(PUBLIC_READER)
    named = _named(encounter, caller, who) if who else [f for f in seen if f.is_players]
    return [
        Asked(name=fighter.name, character=fighter.character, fighter=fighter.id)
        for fighter in named
        if not (fighter.gone or fighter.is_dead)
    ]


def _named(encounter: Encounter, caller: Caller, who: str) -> list[Fighter]:
    seen, known = encounter.seen_by(PUBLIC_READER), encounter.seen_by(caller)
    try:
        return targets.find(seen, targets.by_name(seen, who))
    except Refusal:
        targets.find(known, targets.by_name(known, who))  # Refuses a name that the caller cannot know either.
        raise Refusal(
            "The players know nobody by that name, and everyone sees a call for a check. "
            "Roll for them with /check, using “as” and “secret”."
        ) from None


def may_roll(caller: Caller, call: GroupCheck, roller: Roller) -> bool:
    """Return whether a person may roll for someone. The host of a fight may for those who are nobody's."""
    return caller.is_gm or caller.user_id == (roller.player or call.gm)


class GroupChecks(NamedTuple):
    """The group checks where a `request` was made. Without a `campaign`, only a fight has anyone to ask."""

    database: Database
    encounters: Encounters
    characters: Characters
    request: Request
    campaign: Campaign | None

    async def open(self, check: Check, asked: list[Asked], encounter: Encounter | None) -> Standing:
        """Store a new call, or refuse one that nobody could answer."""
        if not asked:
            raise Refusal("There is nobody to ask. Players need a living character, or a place in the fight.")
        if len(asked) > MOST_ASKED:
            raise Refusal(f"That is {len(asked)} to ask, and the most is {MOST_ASKED}. Name some with “who”.")
        gm, fight_id = self.request.caller.user_id, encounter.id if encounter else 0
        call = GroupCheck(
            id=self.request.id, gm=gm, title=check.what, check=check, asked=asked, encounter_id=fight_id
        )
        standing = await self.standing(call)
        if not standing.rollers:
            raise Refusal(standing.obstacles[0])
        where, fighter, _ = next(iter(standing.rollers.values()))
        subjects = where.system.suggest(where.tables, fighter.sheet, "check", "what")
        with suppress(Refusal):  # A game may take more than it suggests.
            call.title = subjects[names.pick(check.what, subjects, "check")]
        await self.database.write(pending.clearing(), self.saving(call))
        return standing

    async def find(self, key: int) -> Standing:
        call = await pending.get(self.database, key, _KIND, GroupCheck)
        if call is None:
            raise Refusal(f"That check has lapsed, as one does after {DAYS_OPEN} days. Roll with /check.")
        return await self.standing(call)

    async def standing(self, call: GroupCheck) -> Standing:
        """Find those who have yet to roll, in the channel's fight as everyone may know it."""
        live = await self.encounters.store.live_in(self.request.place.channel_id)
        encounter = live.known_to(PUBLIC_READER) if live else None
        stored = await self.characters.all_in(self.campaign) if self.campaign else []
        standing = Standing(call, {}, {})
        for place, asked in enumerate(call.asked):
            if not asked.rolled:
                try:
                    standing.rollers[place] = _able(call, _located(call, asked, encounter, stored))
                except Refusal as refusal:
                    standing.obstacles[place] = str(refusal)
        return standing

    async def roll(self, standing: Standing, places: Sequence[int]) -> dict[int, Played]:
        """Roll for those at `places`. The transaction of each roll also records that it was made.

        Each is kept from the channel, whose news of it is the summary.
        """
        call, rollers, caller = standing.call, standing.rollers, self.request.caller

        def recording(*rolled: int) -> list[Write]:
            for place in rolled:
                call.asked[place].rolled = True
                call.asked[place].by_proxy = rollers[place].player not in (None, caller.user_id)
            return [self.saving(call)]

        played: dict[int, Played] = {}
        if fighting := [place for place in places if not rollers[place].character]:
            commands = [Command(call.check, rollers[place].fighter.id, Audience.PLAYER) for place in fighting]
            plan = plans.pressed_in(rollers[fighting[0]].encounter.id, lambda *_: commands)
            step = await self.encounters.submit(self.request, plan, also=recording(*fighting))
            played = dict.fromkeys(fighting, step)
        for place in places:
            if self.campaign and (character := rollers[place].character):
                (played[place],) = await self.characters.apply(
                    self.request,
                    self.campaign,
                    [character],
                    lambda _: call.check,
                    audience=Audience.PLAYER,
                    also=recording(place),
                )
        return played

    def saving(self, call: GroupCheck) -> Write:
        guild_id, seconds = self.request.place.guild_id, DAYS_OPEN * 24 * 60 * 60
        return pending.keeping(self.database, call.id, _KIND, call, call.gm, guild_id, seconds)


def _located(
    call: GroupCheck, asked: Asked, encounter: Encounter | None, stored: Sequence[Character]
) -> Roller:
    if encounter:
        for fighter in encounter.fight.present():
            is_named = (encounter.id, fighter.id) == (call.encounter_id, asked.fighter)
            if is_named or (asked.character and fighter.character == asked.character):
                return Roller(encounter, fighter)
    for character in stored:
        if character.id == asked.character:
            fields.check_fit(character.system, character.tables, character.sheet)
            return Roller(*character.known_to(PUBLIC_READER).alone(new_dice()), character)
    raise Refusal(f"{asked.name} is no longer here.")


def _able(call: GroupCheck, roller: Roller) -> Roller:
    """Return `roller`, or refuse one who cannot make the check."""
    encounter, fighter, _ = roller
    if fighter.is_dead:
        raise Refusal(f"{fighter.name} is dead.")
    encounter.system.check_odds(encounter.scene(), fighter, call.check)
    return roller
