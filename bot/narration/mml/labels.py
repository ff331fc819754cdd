"""What MML's actions are called, in receipts and on buttons. All of it is plain text."""

from bot.narration.text import percent
from rules.intents import Cast, Dodge
from rules.mml import dodging, spell_checks, spells
from rules.mml.state import Fighter, Scene
from rules.names import listed

_COSTS = {
    "spell": "lose the spell",
    "aim": "lose the aim",
    "attack": "lose the attack",
    "watch": "stop observing",
}


def cast(scene: Scene, action: Cast, caster: Fighter | None = None) -> str:
    """Name a checked cast: "Long Fist at Orc (face)". The `caster` is not named as a target."""
    spell, variant = scene.tables.spells[action.spell], spells.Variant.of(action)
    targets = [target.name for target in spell_checks.targets_named(scene, action) if target is not caster]
    at = (
        f" {'at' if spell.target == 'foe' else 'on'} {listed(targets)}"
        if targets and spell.target != "self"
        else ""
    )
    ways = spells.variants(scene.tables, spell)
    named = [ways[variant.detail].lower()] if variant.detail else []
    how = ", ".join(named + [f"no {component} component" for component in variant.without])
    return f"{spell.name}{at}{f' ({how})' * bool(how)}"


def cast_button(scene: Scene, caster: Fighter, action: Cast, odds: float) -> str:
    actions = spells.actions_left(scene, caster, action.spell)
    price = f"{spells.cost_of(caster.sheet, scene.tables, action)} EP" + f" · {actions} actions" * (
        actions > 1
    )
    return f"{cast(scene, action, caster)} · {percent(odds)} · {price}"


def dodge_button(scene: Scene, fighter: Fighter, action: Dodge, odds: float | None) -> str:
    if odds is None:
        return "Stand · take the hit"
    cost = _COSTS.get(dodging.cost(scene, fighter), "free")
    return f"{(action.mode or '').title()} · {percent(odds)} · {cost}"
