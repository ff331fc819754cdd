"""A GM brings in the character of a player who is absent, and the player takes it back."""

from typing import Literal

from msgspec.structs import replace

from bot.encounters import joining
from bot.encounters.manager import Plan
from bot.model.character import Character
from bot.model.encounter import Caller, Encounter
from rules.fight.intents import Command, Set, StandIn
from rules.fight.state import Fighter
from rules.refusal import Refusal

RunBy = Literal["bot", "me"]


def standing_in(character: Character, side: str | None, run_by: RunBy) -> Plan:
    """Have a GM or the bot run another person's character, and bring it in if it is not in yet."""

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        stand_in = StandIn(player=character.owner_id, gm=caller.user_id if run_by == "me" else None)
        fighter = next((f for f in encounter.fight.present() if _is_of(character, f)), None)
        if fighter is None:
            join = joining.join_of(encounter, caller, character, side)
            return joining.with_matching_foes(encounter, replace(join, stand_in=stand_in))
        if fighter.absent and (None if fighter.is_bot_run else fighter.owner) == stand_in.gm:
            runner, other = ("You are", "bot") if stand_in.gm else ("The bot is", "me")
            raise Refusal(f"{runner} already playing {fighter.name}. To change that, add run_by:{other}.")
        return [Command(stand_in, fighter.id)]

    return plan


def taking_back(otherwise: Plan, choice: Character | str | None = None) -> Plan:
    """Give the caller back what a stand-in runs for them, or only their `choice`. If none, do `otherwise`."""

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        theirs = [f for f in encounter.minded_for(caller) if not f.is_dead]
        if choice:
            theirs = [f for f in theirs if isinstance(choice, Character) and _is_of(choice, f)]
        take_back = Set(field="controller", value=f"<@{caller.user_id}>")
        return [Command(take_back, fighter.id) for fighter in theirs] or list(otherwise(encounter, caller))

    return plan


def _is_of(character: Character, fighter: Fighter) -> bool:
    """Return whether a fighter is this character, or the copy of it in a throwaway fight."""
    if fighter.character is not None:
        return fighter.character == character.id
    return fighter.name == character.name and character.owner_id == fighter.player
