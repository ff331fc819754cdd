"""Changes to a fighter that take no turn: orders, awards, edits and the GM's word."""

import re
from collections.abc import Mapping

import msgspec

from rules import names
from rules.fight import events, roster, stand_ins, targets
from rules.fight import field as ground
from rules.fight.audience import Audience
from rules.fight.conditions import MODIFIER, ConditionName
from rules.fight.intents import Adjustment, Award, Rewrite, Set, SetOrder, StandIn
from rules.fight.state import REMOVED, Condition, Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.ground.squares import square_at
from rules.refusal import Refusal
from rules.sheets import fields, items
from rules.sheets.sheet import MOST

FighterChange = Adjustment | Award | Rewrite | Set | SetOrder | StandIn

FIGHTER_FIELDS = ("condition", "tag", "modifier", "position", "controller", "hidden", "removed", "side")
_LIFTING = re.compile(r"(?:[-−]|(?:no|not|remove|clear)\s)\s*", re.I)
_RATED = re.compile(r"(.+)-([0-9]{1,2})")
_ARMS_LENGTH = 5
_MOST_CONDITIONS = 20


def amend(system: AnySystem, scene: AnyScene, fighter: Fighter, intent: FighterChange) -> None:
    match intent:
        case SetOrder():
            _set_order(system, scene, fighter, intent)
        case Award():
            _award(system, scene, fighter, intent)
        case Rewrite():
            sheet = msgspec.convert(intent.sheet, system.sheet_type)
            system.check_sheet(scene.tables, sheet)
            fighter.sheet = sheet
            scene.confide(events.Rewritten(who=fighter.id))
        case Set():
            _set(system, scene, fighter, intent)
        case StandIn():
            stand_ins.begin(scene, fighter, intent)
        case _:
            system.adjust(scene, fighter, intent)
    stand_ins.end_if_back(scene, fighter)
    if not fighter.gone:
        system.review(scene, fighter)


def values_of(system: AnySystem, scene: AnyScene, fighter: Fighter, field: str) -> Mapping[str, str]:
    """Return the values to suggest to a GM who is setting `field`."""
    if field not in FIGHTER_FIELDS:
        return fields.values(system, scene.tables, fighter.sheet, field)
    if field in ("condition", "tag"):
        lifted = {f"-{name}": f"no longer {names.spoken(name)}" for name in fighter.conditions}
        return lifted | dict(system.suggest(scene.tables, fighter.sheet, "gm", "condition"))
    beside = [f"next to {other.name}" for other in scene.fight.present() if other is not fighter]
    beside += [mark.name for mark in ground.landmarks(scene)]
    values = {"position": beside, "side": scene.fight.sides, "controller": ["me", "bot"], "modifier": []}
    return {value: value for value in values.get(field, ["yes", "no"])}


def lifts(change: Set) -> bool:
    """Return whether a change takes a condition or a tag away."""
    if names.slug(change.field) in ("condition", "tag"):
        return bool(_LIFTING.match(change.value.strip()))
    return names.yes_or_no(change.value) is False


def _set_order(system: AnySystem, scene: AnyScene, fighter: Fighter, intent: SetOrder) -> None:
    order = names.pick_word(intent.order, system.orders, "standing order")
    fighter.sheet.orders[order] = value = names.pick_word(intent.value, system.orders[order], "choice")
    scene.confide(events.OrderSet(who=fighter.id, order=order, value=value))


def _award(system: AnySystem, scene: AnyScene, fighter: Fighter, award: Award) -> None:
    sheet = fighter.sheet
    xp = system.earned(scene.tables, sheet, award.xp) if award.xp else 0
    if sheet.coins + award.coins < 0:
        raise Refusal(f"{fighter.name} has only {sheet.coins} coins.")
    if award.item:
        fighter.sheet = sheet = items.added(system, scene.tables, sheet, award.item, 1)
    sheet.xp, sheet.coins = min(MOST, sheet.xp + xp), min(MOST, sheet.coins + award.coins)
    scene.emit(events.Awarded(who=fighter.id, xp=xp, coins=award.coins, item=award.item or ""))


def _set(system: AnySystem, scene: AnyScene, fighter: Fighter, change: Set) -> None:
    field, value = names.slug(change.field), change.value.strip()
    known = system.suggest(scene.tables, fighter.sheet, "gm", "condition")
    if field in known and (wanted := names.yes_or_no(value)) is not None:
        field, value = "condition", field if wanted else f"-{field}"
    if field in ("condition", "tag"):
        _set_condition(scene, fighter, value, change.rounds, known=list(known), tag=field == "tag")
    elif field == "modifier":
        _set_modifier(scene, fighter, value, change.rounds)
    elif change.rounds is not None:
        raise Refusal("Only a condition, a tag or a modifier can have a duration. Leave it out.")
    elif field in FIGHTER_FIELDS:
        _set_seat(scene, fighter, field, value)
    else:
        _set_sheet(system, scene, fighter, change.field, value)


def _set_sheet(system: AnySystem, scene: AnyScene, fighter: Fighter, field: str, value: str) -> None:
    sheet = fields.assign(system, scene.tables, fighter.sheet, field, value)
    if sheet.name != fighter.sheet.name or (names.slug(field) == "name" and sheet.name != fighter.name):
        if fighter.character is not None:
            raise Refusal(f"{fighter.name} is in a fight. Change the name when it is over.")
        roster.rename(scene.fight, fighter, sheet.name)
    fighter.sheet = sheet
    scene.emit(events.FieldSet(who=fighter.id, field=field, value=value))


def _set_condition(
    scene: AnyScene, fighter: Fighter, value: str, rounds: int | None, *, known: list[str], tag: bool
) -> None:
    """Give or lift a condition. One that the rules do not know is kept as a note, with its duration."""
    if lifting := _LIFTING.match(value):
        name = names.pick_word(value[lifting.end() :], fighter.conditions, f"condition on {fighter.name}")
        scene.lift(fighter, ConditionName(name))
        return
    name = names.slug(value)[:30]
    if not name or len(fighter.conditions) >= _MOST_CONDITIONS:
        raise Refusal(
            f"Name a condition, such as {names.listed(known, 'or')}. {_MOST_CONDITIONS} is the most."
        )
    rated = _RATED.fullmatch(name)
    name, amount = (rated[1], int(rated[2])) if rated and rated[1] in known else (name, 0)
    name = name if name in known else next((key for key in known if names.is_slip(name, key)), name)
    condition = ConditionName(name)
    fighter.conditions.pop(condition, None)
    if tag:
        fighter.conditions[condition] = Condition(
            None if rounds is None else scene.fight.round + rounds, amount=amount, tag=True, quiet=True
        )
        scene.confide(events.FieldSet(who=fighter.id, field="tag", value=condition))
    else:
        scene.emit(events.FieldSet(who=fighter.id, field="condition", value=condition))
        scene.afflict(fighter, condition, rounds, amount=amount)
    if name not in known and (near := names.near_misses(name, {key: key for key in known})):
        scene.events.append(events.Noted(condition=name, near=tuple(near), audience=Audience.GM))


def _set_modifier(scene: AnyScene, fighter: Fighter, value: str, rounds: int | None) -> None:
    number = value.replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,3}", number):
        raise Refusal("A modifier is a whole number, such as -10 or +2. Set it to 0 to end it.")
    if int(number):
        fighter.conditions.pop(MODIFIER, None)
        scene.afflict(fighter, MODIFIER, rounds, amount=int(number))
    else:
        scene.lift(fighter, MODIFIER)


def _set_seat(scene: AnyScene, fighter: Fighter, field: str, value: str) -> None:
    if field == "position":
        _place(scene, fighter, value)
        in_feet = f"{fighter.at.x:g}, {fighter.at.y:g}"
        square = ground.grid(scene).name(square_at(fighter.at)) if ground.spot_of(scene, value) else ""
        scene.emit(events.FieldSet(who=fighter.id, field=field, value=square or in_feet))
    elif field == "side":
        fighter.side = targets.side_named(scene.fight, value)
        if partner := ground.partner_of(scene, fighter):
            partner.side = fighter.side
        scene.emit(events.FieldSet(who=fighter.id, field=field, value=fighter.side))
    elif field == "controller":
        owner = _controller(value)
        if (
            owner
            and scene.fight.round
            and not (fighter.owner or fighter.absent or fighter.npc or fighter.is_extra)
        ):
            scene.emit(events.TakenOver(who=fighter.id, owner=owner))
        fighter.owner = owner
        fighter.sheet.orders.pop("away", None)
        scene.confide(
            events.FieldSet(who=fighter.id, field=field, value="a person" if fighter.owner else "the bot")
        )
    elif field == "removed":
        if not _is_yes(value):
            raise Refusal("Bring a removed fighter back with /encounter undo, or add it again.")
        scene.withdraw(fighter, REMOVED)
    elif _is_yes(value):
        roster.check_hiding(fighter)
        fighter.met, fighter.hidden = not fighter.is_stranger, True
        scene.emit(events.FieldSet(who=fighter.id, field=field, value="yes"))
    else:
        scene.reveal(fighter)


def _place(scene: AnyScene, fighter: Fighter, value: str) -> None:
    """Put a fighter at a spot, square or landmark, or next to someone: as near as there is room."""
    terrain = scene.fight.terms.ground
    if spot := targets.spot_named(value) or ground.spot_of(scene, value):
        spot = terrain.within(*spot)
    else:
        other = targets.find(
            targets.known_to(scene.fight, None), re.sub(r"(?i)^(next to|beside|by) ", "", value)
        )[0]
        spot = other.at if terrain.map else terrain.toward(fighter.at, other.at, MOST, stop_at=_ARMS_LENGTH)
    ground.place(scene, fighter, spot)
    fighter.trail, fighter.facing = (), None
    ground.review_post(scene, fighter)


def _controller(value: str) -> int | None:
    if names.fold(value) == "bot":
        return None
    if (mention := re.fullmatch(r"<@!?([1-9][0-9]{0,18})>", value)) and int(mention[1]) < 2**63:
        return int(mention[1])
    raise Refusal("A controller is bot, me, or an @mention.")


def _is_yes(value: str) -> bool:
    answer = names.yes_or_no(value)
    if answer is None:
        raise Refusal("Give yes or no as the value.")
    return answer
