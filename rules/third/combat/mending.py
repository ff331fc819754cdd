"""House: a spell that heals. Its Spell! meets no Defend!, and a share of the result comes off the Hits."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.fight import aid, field, targets
from rules.fight.intents import Action, Cast
from rules.names import fold
from rules.refusal import Refusal
from rules.third import events, roll
from rules.third.body import luck
from rules.third.combat import approach, attacks
from rules.third.state import Fighter, Scene


def is_meant(scene: Scene, fighter: Fighter, action: Action) -> bool:
    """Return whether an action is the casting of a spell that heals."""
    return isinstance(action, Cast) and scene.tables.spells[attacks.means_of(scene, fighter, action)[1]].heals


def checked(scene: Scene, fighter: Fighter, cast: Cast) -> Cast:
    """Return `cast` with ids for its spell and target, or refuse it. By default it is for the neediest."""
    key = attacks.attempt(scene, fighter, cast).key
    patient = aid.patient(scene, fighter, cast.target or aid.worst_hurt(scene, fighter).id)
    if not patient.sheet.hits:
        raise Refusal(f"{patient.name} has no Hits to heal. Choose another target.")
    _way_to(scene, fighter, patient, key)
    return replace(cast, spell=key, target=patient.id)


def cast(scene: Scene, fighter: Fighter, action: Cast) -> None:
    """Roll a checked cast. With no target, it only shows the GM its result."""
    attempt, value = attacks.attempt(scene, fighter, action), scene.tables.value
    patient = scene.fight.fighters.get(action.target or "")
    if patient:
        _way_to(scene, fighter, patient, attempt.key)()
    throw = roll.throw(value, scene.dice.led_by(attempt.faces), "healing", attempt.action)
    scene.emit(events.Mended(who=fighter.id, target=action.target or "", spell=attempt.key, throw=throw))
    luck.spend(scene, fighter, luck=attempt.luck, besides=attempt.mana)
    if patient:
        aid.heal(patient, scene, max(1, throw.result // value.healing_divisor))


def practise(scene: Scene, fighter: Fighter, action: Cast) -> None:
    """Cast outside a fight: on the caster, on a friend in the scene, or on someone whom only the GM knows."""
    if fighter.down:
        raise Refusal(f"{fighter.name} is {fighter.down.capitalize()}, and cannot cast. A friend must help.")
    on_self = fold(action.target or fighter.name) == fold(fighter.name)
    if named := [fighter] if on_self else targets.with_ids(scene.fight, action.target):
        cast(scene, fighter, checked(scene, fighter, replace(action, target=named[0].id)))
    else:
        cast(scene, fighter, replace(action, target=None))


def _way_to(scene: Scene, fighter: Fighter, patient: Fighter, spell: str) -> Callable[[], object]:
    if field.in_reach(scene, fighter, patient, scene.tables.spells[spell].reach):
        return lambda: None
    return field.walk_up_to(scene, fighter, patient, approach.feet_left(scene, fighter))
