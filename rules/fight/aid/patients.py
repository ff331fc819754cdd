"""Who can be helped, and who needs it most."""

from rules import names
from rules.fight.aid.bodies import hurt
from rules.fight.scene import Scene
from rules.fight.state import F, Fight, Fighter
from rules.fight.system import AnyScene
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from rules.tables import Tables

BADLY_HURT = 0.5
_ONESELF = ("me", "myself", "self")


def allies(scene: Scene[Fight[F], Tables[Sheet]], helper: F) -> list[F]:
    """List those of the helper's side whom it knows to be here, itself included, the worst hurt first."""
    here = (f for f in scene.fight.present() if f.side == helper.side and not f.gone)
    known = (f for f in here if f.id == helper.id or helper.npc or not f.hidden)
    return sorted(known, key=lambda ally: -hurt(ally, scene))


def needy(scene: Scene[Fight[F], Tables[Sheet]], helper: F) -> list[F]:
    """List the living allies who are badly hurt, the worst first."""
    return [f for f in allies(scene, helper) if not f.is_dead and hurt(f, scene) >= BADLY_HURT]


def worst_hurt(scene: Scene[Fight[F], Tables[Sheet]], helper: F) -> F:
    """Return the living ally who is worst hurt, or the helper if nobody is hurt."""
    return next((f for f in allies(scene, helper) if hurt(f, scene) and not f.is_dead), helper)


def needs_first_aid(scene: AnyScene, fighter: Fighter) -> bool:
    return bool(hurt(fighter, scene)) and not (fighter.sheet.treated or fighter.is_dead)


def patient(scene: Scene[Fight[F], Tables[Sheet]], helper: F, typed: str | None) -> F:
    """Return the living ally that `typed` names, or refuse. By default, that is the helper."""
    if typed is None or (typed not in scene.fight.fighters and names.fold(typed) in _ONESELF):
        return scene.fight.fighters[helper.id]
    known = {ally.id: ally.name for ally in allies(scene, helper)}
    found = scene.fight.fighters[typed if typed in known else names.pick(typed, known, "ally")]
    if found.is_dead:
        raise Refusal(f"{found.name} is dead, and past any help.")
    return found
