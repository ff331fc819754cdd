"""Changes to a fighter that take no turn: orders, awards, edits and the GM's word."""

import re
from collections.abc import Mapping

import msgspec

from rules import names
from rules.fight import events, roster, targets
from rules.fight import field as ground
from rules.fight.changes import condition_changes, harm, stand_ins
from rules.fight.conditions import ConditionName
from rules.fight.intents import Adjustment, Award, Damage, Rewrite, RunOut, Set, SetOrder, StandIn
from rules.fight.state import REMOVED, Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.ground.squares import square_at
from rules.refusal import Refusal
from rules.sheets import fields, items, lasting
from rules.sheets.sheet import MOST, Sheet
from rules.tables import Tables

FighterChange = Adjustment | Award | Rewrite | RunOut | Set | SetOrder | StandIn

CANNOT_LAST = "Only a condition or a modifier can run on the campaign’s clock. Leave “lasts” out."
LASTING_FIELDS = ("condition", "modifier")
FIGHTER_FIELDS = ("condition", "tag", "modifier", "position", "controller", "hidden", "removed", "side")
_ARMS_LENGTH = 5


def amend(system: AnySystem, scene: AnyScene, fighter: Fighter, intent: FighterChange) -> None:
    match intent:
        case SetOrder():
            _set_order(system, scene, fighter, intent)
        case Award():
            _award(system, scene, fighter, intent)
        case Rewrite():
            sheet = msgspec.convert(intent.sheet, system.sheet_type)
            system.check_sheet(scene.tables, sheet)
            condition_changes.replace_sheet(scene, fighter, sheet)
            scene.confide(events.Rewritten(who=fighter.id))
        case RunOut():
            for name in lasting.run_out(fighter.sheet, intent.now):
                scene.lift(fighter, ConditionName(name), ran_out=True)
        case Set():
            _set(system, scene, fighter, intent)
        case StandIn():
            stand_ins.begin(scene, fighter, intent)
        case Damage():
            harm.deal(system, scene, fighter, intent)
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


def can_last(system: AnySystem, tables: Tables[Sheet], change: Set) -> bool:
    """Return whether a change is to a condition or a modifier, which a sheet can keep between fights."""
    field = names.slug(change.field)
    known = system.suggest(tables, system.sheet_type(name=""), "gm", "condition")
    return field in LASTING_FIELDS or (field in known and names.yes_or_no(change.value.strip()) is not None)


def lifts(change: Set) -> bool:
    """Return whether a change takes a condition or a tag away."""
    if names.slug(change.field) in ("condition", "tag"):
        return bool(condition_changes.LIFTING.match(change.value.strip()))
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
    if change.lasting and field not in LASTING_FIELDS:
        raise Refusal(CANNOT_LAST)
    if field in ("condition", "tag"):
        condition_changes.set_condition(scene, fighter, value, change, known=list(known), tag=field == "tag")
    elif field == "modifier":
        condition_changes.set_modifier(scene, fighter, value, change)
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
    condition_changes.replace_sheet(scene, fighter, sheet)
    scene.emit(events.FieldSet(who=fighter.id, field=field, value=value))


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
