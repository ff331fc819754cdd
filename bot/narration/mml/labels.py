"""What MML's actions are called, in receipts and on buttons. All of it is plain text."""

from msgspec.structs import replace

from bot.narration.text import percent, signed
from rules.fight.intents import Aim, Attack, Cast, Defend, Dodge, Move
from rules.fight.system import Offer
from rules.ground import distance
from rules.mml.combat import dodging, missiles, movement, styles
from rules.mml.magic import spell_checks, spells
from rules.mml.state import Fighter, Scene
from rules.names import listed

_COSTS = {
    "spell": "lose the spell",
    "aim": "lose the aim",
    "attack": "lose the attack",
    "watch": "stop observing",
}


def cast(scene: Scene, action: Cast, understood: Fighter | None = None) -> str:
    """Name a checked cast: "Long Fist at Orc (face)". A target that is `understood` is left out."""
    spell, variant = scene.tables.spells[action.spell], spells.Variant.of(action)
    targets = spell_checks.targets_named(scene, action)
    at = ""
    if targets and targets != [understood] and spell.target != "self":
        at = f" {'at' if spell.target == 'foe' else 'on'} {listed(target.name for target in targets)}"
    named = [spells.variants(scene.tables, spell)[variant.detail].lower()] if variant.detail else []
    how = ", ".join(named + [f"no {component} component" for component in variant.without])
    return f"{spell.name}{at} ({how})" if how else f"{spell.name}{at}"


def button(scene: Scene, fighter: Fighter, offer: Offer) -> str | None:
    """Return the label of an offer, unless the wording that all games share will do."""
    match offer.intent:
        case Cast() as action:
            return _cast(scene, fighter, action, offer)
        case Dodge(mode=dodging.STAND):
            return "Take the hit"
        case Dodge(mode=str(mode)):
            cost = _COSTS.get(dodging.cost(scene, fighter), "free")
            return f"{mode.title()} · {percent(offer.odds or 0)} · {cost}"
        case Attack(how=str(how)) if (
            how in styles.choices(scene.tables) and offer.key != "attack" and offer.menu != "target"
        ):
            return _style(scene, how, offer)
        case Aim() | Attack() if offer.odds is None:
            # A button that a party shares says nothing about any one of them.
            return "Aim" if offer.key == "aim" else None
        case Aim():
            return _aim(scene, fighter)
        case Attack() as action if not (offer.menu == "target" or fighter.npc or action.how):
            return _attack(scene, fighter, action, offer)
        case Move() if offer.key == "just-move":
            return "Just move"
        case Move(only=False, where=where):
            return f"Walk {'away' if where == 'away' else 'closer'}, then act"
        case Defend():
            return "Stay on guard"
    return None


def _cast(scene: Scene, caster: Fighter, action: Cast, offer: Offer) -> str:
    """The button on a round is short. In a menu, where spells are compared, each has its figures."""
    foes, targets = scene.fight.foes_of(caster), spell_checks.targets_named(scene, action)
    spell = scene.tables.spells[action.spell]
    if len(targets) > 1:
        name = f"{spell.name} at {len(targets)} foes"
    else:
        brief = (
            replace(action, how=spells.Variant(spells.Variant.of(action).without).how)
            if spell.ruins_wood
            else action
        )
        name = cast(scene, brief, foes[0] if targets == foes else caster)
    if not offer.menu:
        return name
    actions = spells.actions_left(scene, caster, action.spell)
    figures = [f"{offer.odds:.0%}", f"{spells.cost_of(caster.sheet, scene.tables, action)} EP"]
    return " · ".join([name, *figures, *([f"{actions} actions"] if actions > 1 else [])])


def _style(scene: Scene, how: str, offer: Offer) -> str:
    """In the menu, where styles are compared, each has its odds and what it does to one's defence."""
    name, style = styles.choices(scene.tables)[how], styles.style_of(scene.tables, how)
    if not offer.menu:
        return name if how == styles.BREAK_FREE else f"Attack: {name.lower()}"
    figures = [name] if offer.odds is None else [name, percent(offer.odds)]
    if style.damage:
        figures.append(f"damage {signed(style.damage)}")
    if style.defence:
        figures.append(f"defence {signed(style.defence)}")
    return " · ".join(figures)


def _aim(scene: Scene, fighter: Fighter) -> str:
    done = fighter.aim.actions if fighter.aim else 0
    gain = missiles.aim_bonus(scene.tables, done + 1) - missiles.aim_bonus(scene.tables, done)
    return ("Hold" if done else "Aim") + (f" ({signed(gain)})" if gain else "")


def _attack(scene: Scene, fighter: Fighter, action: Attack, offer: Offer) -> str | None:
    target = scene.fight.fighters[action.target or ""]
    if offer.key != "attack":
        return f"Attack {target.name}"
    if fighter.aim:
        return "Fire"
    short = distance(fighter.at, target.at) - movement.reach_to(scene, fighter, target)
    if action.weapon not in scene.tables.missiles and short > movement.feet_a_round(scene, fighter, "jog"):
        return "Close in"
    return "Attack" if fighter.sheet.spells else None
