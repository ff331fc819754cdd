"""Who may do what: from a person's request to commands for particular fighters."""

from collections.abc import Sequence

from bot.encounters import rulings
from bot.encounters.manager import Plan
from bot.model.encounter import BEST, Caller, Encounter
from bot.runtime import clock
from rules.fight import targets
from rules.fight.audience import Audience
from rules.fight.intents import AnyIntent, Cast, Command, FighterIntent, Next, Stunt
from rules.fight.secrecy import searching
from rules.fight.state import Fighter
from rules.refusal import Refusal

FIGHT_IS_OVER = "That button belongs to a fight that is over. Start another with /fight."
MOVED_ON = "The fight has moved on since that button. Use the newest message, or /encounter status."
NOT_IN_THE_FIGHT = "You have no fighter in this fight. Get one with /encounter join."
MINUTES_OF_PATIENCE = 10


def acting(intent: AnyIntent, as_: str | None = None) -> Plan:
    """Give `intent` to the fighters that `as_` names, or else to the caller's own."""

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        if encounter.setup.adventure and isinstance(intent, Stunt):
            raise Refusal("A stunt needs a GM’s ruling, and an adventure has no GM. Choose another action.")
        aimed = targets.aimed_by_name(encounter.seen_by(caller), intent)
        fighters = actors(encounter, caller, as_)
        if not encounter.sees_through_fog(caller):
            searching.check_seen(encounter.known_to(caller).scene(), fighters[0], aimed)
        return [
            Command(aimed, f.id, unseen=f.hidden or f.unseen, by_proxy=is_anothers(f, caller))
            for f in fighters
        ]

    return plan


def is_anothers(fighter: Fighter, caller: Caller) -> bool:
    """Return whether a fighter is a player's, and not the caller's."""
    return not fighter.npc and fighter.owner not in (None, caller.user_id)


def as_gm(intent: AnyIntent) -> Plan:
    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        require_gm(encounter, caller)
        return [Command(intent)]

    return plan


def ruling(intent: FighterIntent, who: str, *, quiet: bool) -> Plan:
    """Return the plan that applies a GM's intent to the fighters that `who` names."""

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        require_gm(encounter, caller)
        named = rulings.subjects(encounter, caller, intent, who)
        if not caller.is_gm and (quiet or rulings.takes_over(intent)):
            for fighter in named:
                if not encounter.may_run(caller, fighter):
                    raise Refusal(f"{fighter.name} is another person’s. Only a GM can do that to them.")
        audience = Audience.GM if quiet else Audience.PUBLIC
        over_host = encounter.outranks_host(caller) and (quiet or rulings.is_secret(intent))
        return [Command(intent, fighter.id, audience, over_host=over_host) for fighter in named]

    return plan


def moving_past(*, skip: bool) -> Plan:
    """Return the plan of `/encounter next`. An adventure has no GM, so there the party may, after a wait."""

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        if skip or encounter.is_gm(caller) or not _is_adventurer(encounter, caller):
            require_gm(encounter, caller)
        elif clock.now() - encounter.touched_at < 60 * MINUTES_OF_PATIENCE:
            raise Refusal(
                f"You can move past the absent once nothing has happened for {MINUTES_OF_PATIENCE} minutes."
            )
        return [Command(Next(skip=skip))]

    return plan


def _is_adventurer(encounter: Encounter, caller: Caller) -> bool:
    return bool(encounter.setup.adventure and encounter.fighters_of(caller))


def going_on(prompt_id: int) -> Plan:
    """Return the plan of the GM's Go on button, which lets a held round run.

    Unlike `/encounter next`, it never answers for anyone.
    """

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        if not _is_adventurer(encounter, caller):
            require_gm(encounter, caller)
        if encounter.fight.prompt_id != prompt_id or not (encounter.fight.is_held or encounter.fight.paused):
            raise Refusal(MOVED_ON)
        return [Command(Next())]

    return plan


def pressed_in(encounter_id: int, plan: Plan) -> Plan:
    """Follow `plan` only in the fight that its button was posted in."""

    def checked(encounter: Encounter, caller: Caller) -> Sequence[Command]:
        if encounter.id != encounter_id:
            raise Refusal(FIGHT_IS_OVER)
        return plan(encounter, caller)

    return checked


def answering(encounter_id: int, prompt_id: int, key: str, seat: int | None = None) -> Plan:
    """Answer a prompt with the offer called `key`.

    That goes for each of the caller's awaited fighters whose likeliest move it is, or else for the first
    that has it: one tap sends the hirelings in too, but does not make them all reload. `BEST` is the
    likeliest move of each.
    """

    def plan(encounter: Encounter, caller: Caller) -> list[Command]:
        fighters = asked(encounter, caller, encounter_id, prompt_id, seat)
        if seat is None:
            _check_not_settled(encounter, fighters[0], key)
        offered = []
        for fighter in fighters:
            for rank, offer in enumerate(encounter.known_to(caller).offers(fighter, brief=True)):
                if key in (offer.key, BEST):
                    offered.append((rank, Command(offer.intent, fighter.id)))
                    break
        if not offered:
            raise Refusal(f"{fighters[0].name} cannot do that now. Press More to see what is possible.")
        return [command for rank, command in offered if rank == 0] or [offered[0][1]]

    return plan


def _check_not_settled(encounter: Encounter, fighter: Fighter, key: str) -> None:
    """Refuse a shared button that would undo a spell, or put the best move in place of a chosen one."""
    if not encounter.fight.prompts[fighter.id].answered:
        return
    if key == BEST or isinstance(encounter.system.planned(fighter), Cast):
        raise Refusal(
            f"That question is not for {fighter.name}, whose action is settled. "
            "To change it, press More or type a command."
        )


def require_gm(encounter: Encounter, caller: Caller) -> None:
    if not encounter.is_gm(caller):
        who = "whoever started this fight, or a GM," if encounter.setup.throwaway else "a GM"
        raise Refusal(f"Only {who} can do that. Ask them.")


def actors(encounter: Encounter, caller: Caller, as_: str | None) -> list[Fighter]:
    """Return the fighters that a command is for. Only a real GM can name another person's."""
    if as_ is None:
        if encounter.is_gm(caller) and not encounter.fighters_of(caller):
            raise Refusal("You have no fighter here. Say whom you mean with “as”, or use /encounter join.")
        return _own(encounter, caller)[:1]
    seen = encounter.seen_by(caller)
    named = targets.find(seen, targets.by_name(seen, as_))
    allowed = [fighter for fighter in named if encounter.may_run(caller, fighter)]
    if not allowed:
        raise Refusal(f"{named[0].name} is not yours to run. Leave “as” out to act as your own fighter.")
    return [fighter for fighter in allowed if not fighter.is_out] or allowed[:1]


def asked(
    encounter: Encounter, caller: Caller, encounter_id: int, prompt_id: int, seat: int | None = None
) -> list[Fighter]:
    """Return the caller's fighters that a button speaks for, or refuse one that is old or someone else's."""
    fight = encounter.fight
    if encounter.id != encounter_id:
        raise Refusal(FIGHT_IS_OVER)
    own = _own(encounter, caller)
    if all(fighter.absent and fighter.is_bot_run for fighter in own):
        raise _played_for_you(own[0])
    if prompt_id != fight.prompt_id:
        raise Refusal(MOVED_ON)
    open_to = [f for f in own if f.id in fight.prompts and seat in (None, encounter.seat_of(f))]
    if all(fighter.is_out for fighter in own):
        raise Refusal(f"{own[0].name} is out of the fight. See how it stands with /encounter status.")
    if not open_to:
        raise Refusal(f"That question is not for {own[0].name}. You will be pinged when it is your turn.")
    return [fighter for fighter in open_to if not fight.prompts[fighter.id].answered] or open_to[:1]


def _own(encounter: Encounter, caller: Caller) -> list[Fighter]:
    if own := encounter.fighters_of(caller):
        return own
    minded = encounter.minded_for(caller)
    raise _played_for_you(minded[0]) if minded else Refusal(NOT_IN_THE_FIGHT)


def _played_for_you(fighter: Fighter) -> Refusal:
    runner = "The bot" if fighter.is_bot_run else "The GM"
    return Refusal(f"{runner} is playing {fighter.name} for you. Take over with /encounter join.")
