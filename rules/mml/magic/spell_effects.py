"""The few effects that every spell is made of."""

from rules.dice.game_dice import Dice
from rules.fight import aid
from rules.fight.conditions import ConditionName
from rules.fight.events import HealingRolled
from rules.mml import stats
from rules.mml.body import capacity, focus, injury, lasting_spells
from rules.mml.body.checks import check
from rules.mml.combat import blow
from rules.mml.events import FatigueChanged
from rules.mml.magic import spells
from rules.mml.sheet import MOST_FATIGUE, UNARMED, WIDEST_MARGIN, Lasting
from rules.mml.spell_events import Caught, Contested, Measured, Ruined, SpellTookHold, Unleashed
from rules.mml.spell_tables import ROUNDS_IN, Spell
from rules.mml.state import Fighter, Incoming, Scene
from rules.sheets.sheet import MOST


class _Highest(Dice):
    """House: the damage dice of an unusually strong spell all show their highest face."""

    def __init__(self) -> None:
        self.used = False

    def face(self, purpose: str, sides: int) -> int:
        return sides


def blow_of(spell: Spell) -> blow.Blow:
    return blow.Blow(spell.damage, spell.damage_type, fire=spell.fire, ignores_metal=spell.ignores_metal)


def take_hold(scene: Scene, shot: Incoming) -> None:
    """Apply each effect of a spell to one target."""
    spell, target = scene.tables.spells[shot.spell], scene.fight.fighters[shot.target]
    dice = scene.dice.led_by(shot.dice)
    if shot.among_several:
        scene.emit(Caught(who=target.id))
    if spell.damage:
        _harm(scene, target, spell, shot, dice)
    if spell.healing and not target.is_dead:
        aid.mend(
            scene, target, (_Highest() if shot.twist == "strong" else dice).roll("healing", spell.healing)
        )
    length = _last(scene, target, spell, shot, dice)
    if spell.ruins_wood:
        _ruin(scene, target, shot.detail)
    elif spell.amount:
        _measure(scene, spell, shot, length)
    if spell.disrupts and shot.detail in target.sheet.effects:
        _disrupt(scene, target, shot)
    if spell.resist and not target.is_out:
        _overcome(scene, target, spell)
    if spell.target == "foe":
        focus.lose_aim(scene, target)
    capacity.reassess(scene, target)


def show_for_the_gm(scene: Scene, shot: Incoming) -> None:
    """Roll what a spell would do to someone outside the fight, whom the rules cannot touch."""
    spell, dice = scene.tables.spells[shot.spell], scene.dice.led_by(shot.dice)
    if spell.damage:
        count = dice.roll("positions", spell.positions).total if spell.positions else 1
        first = (
            shot.detail
            if spell.placed and shot.detail
            else scene.tables.humanoid.position_at(
                dice.face("position", 100), "a", from_above=spell.from_above
            )
        )
        damage = _Highest() if shot.twist == "strong" else dice
        rolls = {
            position: damage.roll("damage", spell.damage) for position in blow.spread(scene, first, count)
        }
        scene.emit(Unleashed(who=shot.attacker, spell=shot.spell, rolls=rolls))
    if spell.healing:
        scene.emit(HealingRolled(roll=dice.roll("healing", spell.healing)))
    length = _last(scene, None, spell, shot, dice)
    if spell.amount:
        _measure(scene, spell, shot, length)


def _harm(scene: Scene, target: Fighter, spell: Spell, shot: Incoming, dice: Dice) -> None:
    """Strike each position. A shield spares only the one that it stands for."""
    count = dice.roll("positions", spell.positions).total if spell.positions else 1
    plan = scene.tables.plan_of(target.sheet)
    named = shot.detail if spell.placed and shot.detail in plan.positions else ""
    first = named or blow.roll_position(scene, target, dice, from_above=spell.from_above)
    damage, force = _Highest() if shot.twist == "strong" else dice, spell.knockdown
    for position in blow.spread(scene, first, count, plan):
        if not target.is_dead:
            force = max(force, blow.strike_at(scene, target, damage, blow_of(spell), position))
    blow.knock_down(scene, target, force)


def _last(scene: Scene, target: Fighter | None, spell: Spell, shot: Incoming, dice: Dice) -> int:
    """Put a spell that lasts on its target's sheet. Return its length, in its own unit."""
    if not spell.lasts:
        return 1
    roll = dice.roll("duration", spell.duration) if spell.duration else None
    length = max(0, roll.total) if roll else int(shot.detail or 1) if spell.upkeep else 1
    length *= 2 if shot.twist == "long" else 1
    rounds = min(MOST, length * ROUNDS_IN[spell.unit]) if spell.unit in ROUNDS_IN else None
    if target:
        rounds = _put_on(scene, target, shot, rounds)
    scene.emit(
        SpellTookHold(who=shot.target, spell=shot.spell, rounds=rounds, roll=roll, elsewhere=not target)
    )
    if target and capacity.effect(scene, target, "sees"):
        for other in scene.fight.standing():
            if other.side != target.side:
                scene.reveal(other)
    return length


def _put_on(scene: Scene, target: Fighter, shot: Incoming, rounds: int | None) -> int | None:
    """Ruling: a spell does not stack with itself. Of two castings, the later end holds."""
    tables, old = scene.tables, target.sheet.effects.get(shot.spell)
    if old and old.rounds and rounds is not None:
        rounds = max(rounds, old.rounds)
    row = tables.conditions.get(tables.spells[shot.spell].condition)
    weapon = capacity.in_hand(target, tables) if row and row.keen else ""
    target.sheet.effects[shot.spell] = Lasting(rounds, min(WIDEST_MARGIN, shot.margin), weapon)
    return rounds


def _measure(scene: Scene, spell: Spell, shot: Incoming, length: int) -> None:
    amount = spells.amount_of(scene.fight.fighters[shot.attacker].sheet, spell, length)
    scene.emit(Measured(who=shot.attacker, spell=shot.spell, amount=amount))


def _overcome(scene: Scene, target: Fighter, spell: Spell) -> None:
    if check(scene, target, spell.resist, "resist", spell=spell.resist_modifier):
        return
    if spell.or_else:
        rounds = scene.dice.roll("overcome", spell.or_else_rounds).total
        injury.stun(scene, target, rounds, ConditionName(spell.or_else))
    if spell.or_else_fatigue:
        target.sheet.fatigue = min(MOST_FATIGUE, target.sheet.fatigue + spell.or_else_fatigue)
        scene.emit(FatigueChanged(who=target.id, cause="spell", levels=target.sheet.fatigue))


def _ruin(scene: Scene, target: Fighter, named: str) -> None:
    sheet, things = target.sheet, spells.wooden_things(target, scene.tables)
    item = named if named in things else next(iter(things), "")
    if not item:
        return
    if item in sheet.weapons:
        sheet.held = UNARMED if item == capacity.in_hand(target, scene.tables) else sheet.held
        sheet.weapons = [weapon for weapon in sheet.weapons if weapon != item]
    elif item == sheet.shield:
        sheet.shield = ""
    else:
        sheet.ammunition[item] = 0
    target.stats = stats.derive(sheet, scene.tables)
    scene.emit(Ruined(who=target.id, item=item))


def _disrupt(scene: Scene, target: Fighter, shot: Incoming) -> None:
    """House: the wider margin of success wins, and a tie goes to the disruption."""
    against = target.sheet.effects[shot.detail].margin
    scene.emit(Contested(who=target.id, spell=shot.detail, margin=shot.margin, against=against))
    if shot.margin >= against:
        lasting_spells.end(scene, target, shot.detail)
