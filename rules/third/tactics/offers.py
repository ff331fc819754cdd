"""The answers that a player can give with one tap."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.fight import aid, field, turns
from rules.fight.intents import Action, Aim, Attack, Breathe, Cast, Dodge, Flee, Goal, Move, Pass, Stand
from rules.fight.system import MORE, Offer
from rules.third import how
from rules.third.combat import attacks, equipment
from rules.third.round import legality
from rules.third.state import AIMING, Fighter, Scene
from rules.third.tactics import options

_MOST_PATIENTS = 4


def offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Return the legal answers, each attack with its odds."""

    def appraise(candidate: Action) -> tuple[Action, float | None]:
        action = legality.checked(scene, fighter, candidate)
        return action, legality.receipt(scene, fighter, action).odds

    return turns.legal_offers(_candidates(scene, fighter), appraise)


def _candidates(scene: Scene, fighter: Fighter) -> Iterator[tuple[str, Action, str]]:
    sheet, tables = fighter.sheet, scene.tables
    foes, main = scene.fight.foes_of(fighter), _main_attack(scene, fighter)
    yield "stand", Stand(), ""
    if fighter.fleeing:
        yield "flee", Flee(), ""
    if healing := options.best_healing(scene, fighter):
        yield f"heal:{healing.target}", healing, ""
    if field.best_blast(scene, fighter):
        yield "breathe", Breathe(), ""
    yield "spell" if isinstance(main, Cast) else "attack", main, ""
    other_way = "no-luck" if attacks.attempt(scene, fighter, main).luck else "luck"
    yield other_way, replace(main, how=other_way), ""
    if isinstance(main, Cast):
        yield "attack", Attack(), MORE
    yield "aim", Aim(), "" if tables.weapons[sheet.held].attack == "shoot" else MORE
    yield "dodge", Dodge(), ""
    if len(foes) > 1:
        yield from ((f"attack:{foe.id}", replace(main, target=foe.id), "target") for foe in foes)
    yield from _spells(scene, fighter)
    offered = main.weapon if isinstance(main, Attack) and main.weapon else sheet.held
    for number, weapon in enumerate(equipment.weapons(sheet, tables)):
        if weapon != offered:
            yield f"weapon:{number}", Attack(weapon=weapon), MORE
    for foe in legality.dying_foes(scene, fighter)[:1]:
        yield how.FINISH, Attack(target=foe.id, how=how.FINISH), MORE
    yield from field.offers(scene, fighter, legality.feet_left(scene, fighter))
    yield "dodge:luck", Dodge(mode="luck"), MORE
    yield "back-off", Move.to(Goal(away=True)), MORE
    yield "pass", Pass(), MORE
    if not fighter.fleeing:
        yield "flee", Flee(), MORE


def _spells(scene: Scene, fighter: Fighter) -> Iterator[tuple[str, Action, str]]:
    for number, spell in enumerate(fighter.sheet.spells):
        if scene.tables.spells[spell].heals:
            for ally in aid.allies(scene, fighter)[:_MOST_PATIENTS]:
                yield f"cast:{number}:{ally.id}", Cast(spell=spell, target=ally.id), "cast"
        else:
            yield f"cast:{number}", Cast(spell=spell), "cast"
            yield f"cast:{number}:luck", Cast(spell=spell, how="luck"), "cast"


def _main_attack(scene: Scene, fighter: Fighter) -> Attack | Cast:
    """Return the weapon in hand, unless the fighter has aimed. A caster gets its best attack of any kind."""
    if AIMING in fighter.conditions:
        return Attack(weapon=equipment.shooting_weapon(fighter.sheet, scene.tables))
    best = options.best_option(scene, fighter) if fighter.sheet.spells else None
    return best.intent if best else Attack()
