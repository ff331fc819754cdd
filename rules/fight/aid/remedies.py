"""Using an item, and giving first aid. Getting to the patient is the field's business."""

from rules.fight import events
from rules.fight.aid import bodies, packs
from rules.fight.aid.patients import patient
from rules.fight.conditions import ConditionName
from rules.fight.intents import Treat, Use
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.goods import catalogue, pack
from rules.goods.catalogue import Ware
from rules.names import listed
from rules.refusal import Refusal
from rules.sheets import items


def checked(scene: AnyScene, helper: Fighter, action: Use | Treat) -> tuple[Use | Treat, Fighter]:
    """Return the action with its item and target settled, and that target, or refuse it."""
    target = patient(scene, helper, action.target)
    item = _carried(helper, action.item) if action.item else packs.dressing(scene.tables, helper.sheet)
    ware = catalogue.called(scene.tables, item) if item else None
    if item is None or isinstance(action, Treat) or (ware and ware.first_aid):
        _check_untreated(scene, target)
        return Treat(target=target.id, item=item), target
    if ware and (ware.healing or ware.cures):
        _check_needed(scene, target, ware)
    return Use(item=item, target=None if target.id == helper.id else target.id), target


def give(scene: AnyScene, helper: Fighter, action: Use | Treat) -> None:
    """Do an action that `checked` returned."""
    target = patient(scene, helper, action.target)
    ware = catalogue.called(scene.tables, action.item) if action.item else None
    if action.item and ware and ware.used_up:
        pack.take_out(helper.sheet, action.item, 1)
    if isinstance(action, Treat):
        scene.emit(events.Treated(who=helper.id, target=target.id, item=action.item or ""))
        target.sheet.treated = True
        if roll := bodies.first_aid(helper, scene, {f"with {ware.name.lower()}": ware.bonus} if ware else {}):
            bodies.mend(scene, target, roll)
        return
    drunk = ware is not None and ware.kind == "potion"
    scene.emit(events.Used(who=helper.id, target=target.id, item=action.item, potion=drunk))
    if ware and ware.cures:
        for condition in ware.cures:
            scene.lift(target, ConditionName(condition))
        bodies.heal(target, scene, 0)
    if ware and ware.healing and bodies.hurt(target, scene):
        bodies.mend(scene, target, scene.dice.roll("healing", ware.healing))


def _carried(helper: Fighter, typed: str) -> str:
    item = items.named(helper.sheet, typed, carried=False)
    if not helper.sheet.items.get(item):
        raise Refusal(f"{helper.name} has no {item} left. /shop may have more.")
    return item


def _check_untreated(scene: AnyScene, target: Fighter) -> None:
    if not bodies.hurt(target, scene):
        raise Refusal(f"{target.name} has no wounds to treat.")
    if target.sheet.treated:
        raise Refusal(f"{target.name} has had first aid for these wounds. Try a potion, a spell or /rest.")


def _check_needed(scene: AnyScene, target: Fighter, ware: Ware) -> None:
    if (ware.healing and bodies.hurt(target, scene)) or set(ware.cures).intersection(target.conditions):
        return
    ills = listed(["hurt", *ware.cures] if ware.healing else ware.cures, "or")
    raise Refusal(f"{target.name} is not {ills}. Keep the {ware.name.lower()} for when it is needed.")
