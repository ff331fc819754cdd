"""How an MML fighter and its actions look."""

from functools import partial

from bot.narration.message import Picture
from bot.narration.mml import drawings, figure, labels, phrases
from bot.narration.mml.arms import figures_of
from bot.narration.mml.sheet import effects, sections
from bot.narration.mml.wording import LEVELS, progress
from bot.narration.text import clip, counted, feet, number, plain, signed, terms
from bot.narration.voice import Voice
from rules.chance import Chance
from rules.fight import intents
from rules.fight.intents import Attack, Cast
from rules.fight.system import Offer
from rules.ground import distance
from rules.mml.body import capacity
from rules.mml.combat import creatures, missiles, movement, styles
from rules.mml.combat.dodging import STAND
from rules.mml.grades import Level
from rules.mml.sheet import UNARMED
from rules.mml.state import Fighter, Scene
from rules.mml.tables import Missile, Tables
from rules.names import listed, spoken
from rules.tables.wares import Ware

_FEWEST_DRAWN, _MOST_DRAWN = 2, 4
_LONGEST_LABEL = 80


class MmlVoice(Voice[Scene, Fighter]):
    orders = phrases.ORDERS
    went_out = phrases.WENT_OUT
    conditions = phrases.CONDITIONS
    notes = phrases.NOTES
    questions = phrases.QUESTIONS
    creation = phrases.CREATION

    def sheet(self, scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
        return sections(scene, fighter)

    def arms(self, tables: Tables, ware: Ware) -> str:
        return figures_of(tables, ware)

    def introduce(self, scene: Scene, fighter: Fighter, *, exact: bool) -> str:
        tables, sheet = scene.tables, fighter.sheet
        weapon, line = tables.arms[sheet.held], fighter.stats.weapons[sheet.held]
        shield = capacity.shield_in_use(fighter, tables)
        others = dict.fromkeys(
            key for key in creatures.routine(scene, fighter, sheet.held) if key != sheet.held
        )
        arms = listed([weapon.name, *(tables.arms[key].name.lower() for key in others)])
        kit = [
            arms + (f" and {shield.name.lower()}" if shield else ""),
            tables.armour[tables.armour_of(sheet)].name.lower(),
        ]
        if exact and isinstance(weapon, Missile):
            kit[1:1] = [_best_range(scene, fighter, weapon)]
        elif exact:
            bonus = signed(fighter.stats.melee_damage) if fighter.stats.melee_damage else ""
            attack, defence = (shield.attack, shield.defence) if shield else (0, 0)
            kit[1:1] = [
                f"attack {line.attack + attack}, defence {line.defence + defence}, {weapon.damage}{bonus}"
            ]
        if exact and sheet.spells:
            kit.append(counted(len(sheet.spells), "spell"))
        return plain(" · ".join(kit))

    def status(self, scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
        parts = _hurt_parts(scene, fighter)
        notes = [_points(fighter, part) for part in parts] if exact else _in_words(fighter, parts)
        if levels := capacity.fatigue_levels(fighter):
            notes.append(f"{counted(levels, 'level')} of fatigue" if exact else "tiring")
        notes += effects(scene, fighter, exact=exact)
        return notes if fighter.is_out else notes + _business(scene, fighter, exact=exact)

    def wounds(self, scene: Scene, fighter: Fighter, *, exact: bool) -> str:
        parts = _hurt_parts(scene, fighter)
        told = [
            f"{_points(fighter, part)} ({capacity.level_at(fighter, part).name.lower()})" for part in parts
        ]
        return ", ".join(told if exact else _in_words(fighter, parts)) or "unhurt"

    def picture(self, scene: Scene, fighters: list[tuple[Fighter, bool]]) -> Picture | None:
        fighters = [pair for pair in fighters if scene.tables.plan_of(pair[0].sheet).key in drawings.bodies()]
        if not fighters:
            return None
        # The hurt come first, and of those the players' own. The unhurt only make up a pair.
        ranked = sorted(fighters, key=lambda pair: (not _damage(pair[0]), pair[0].npc, -_damage(pair[0])))
        hurt = sum(bool(_damage(fighter)) for fighter, _ in fighters)
        chosen = {fighter.id for fighter, _ in ranked[: min(_MOST_DRAWN, max(_FEWEST_DRAWN, hurt))]}
        drawn = [pair for pair in fighters if pair[0].id in chosen]
        bodies = [_diagram(scene, fighter) for fighter, _ in drawn]
        told = [
            f"{n}: {f.name}, {self.wounds(scene, f, exact=exact)}{_scars_in_words(scene, f)}"
            for n, (f, exact) in enumerate(drawn, 1)
        ]
        key = " · ".join(f"{n}: {fighter.name}{_hand(fighter)}" for n, (fighter, _) in enumerate(drawn, 1))
        return Picture(
            partial(figure.draw, bodies), f"Wounds, drawn on each body. {'. '.join(told)}.", "wounds.png", key
        )

    def figure(self, chance: Chance) -> str:
        return f"Roll {terms(chance)} or under"

    def thing(self, scene: Scene, key: str) -> str:
        tables = scene.tables
        row = (
            tables.arms.get(key)
            or tables.shields.get(key)
            or tables.ammunition.get(key)
            or tables.spells.get(key)
        )
        return row.name if row else spoken(key)

    def wielding(self, scene: Scene, weapon: str) -> str:
        if scene.tables.is_natural(weapon):
            return f"with {self.thing(scene, weapon).lower()}"
        return "with bare hands" if weapon == UNARMED else super().wielding(scene, weapon)

    def describe(self, scene: Scene, action: intents.Action | intents.Yield) -> str:
        match action:
            case Cast() if action.spell in scene.tables.spells:
                return f"cast {labels.cast(scene, action)}"
            case intents.Dodge(mode=str(mode)):
                return "take the hit" if mode == STAND else mode
            case intents.Equip(item=item) if item == UNARMED:
                return "raise bare fists"
            case intents.Defend():
                return "stay on guard"
            case Attack(how=styles.BREAK_FREE):
                return "try to break free"
            case Attack(how=str(how)) if how in scene.tables.styles:
                style = scene.tables.styles[how]
                if style.inflicts:
                    return style.name.lower() + super().describe(
                        scene, Attack(target=action.target)
                    ).removeprefix("attack")
                return f"{super().describe(scene, action)} ({style.name.lower()})"
            case Attack(how=missiles.POP_UP):
                return f"pop up and {super().describe(scene, action)}"
        return super().describe(scene, action)

    def label(self, scene: Scene, fighter: Fighter, offer: Offer) -> str:
        label = labels.button(scene, fighter, offer) or super().label(scene, fighter, offer)
        return clip(label, _LONGEST_LABEL)


def _best_range(scene: Scene, fighter: Fighter, missile: Missile) -> str:
    chances = [
        missiles.shot_chance(scene, fighter, None, Attack(), band) for band in range(len(missiles.BANDS))
    ]
    band = max(range(len(chances)), key=lambda band: chances[band].total)
    near, far = (yards * missiles.FEET_A_YARD for yards in (0, *missile.ranges)[band : band + 2])
    return f"attack {number(chances[band].total)} from {near} to {far} ft, {missile.damage[band]}"


def _business(scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
    """List what a fighter is in the middle of, what it has left, and how far a player is from a foe."""
    tables, sheet, notes = scene.tables, fighter.sheet, []
    if fighter.casting:
        spell = tables.spells[fighter.casting.cast.spell]
        notes.append(
            f"{plain(spell.name)} {progress(fighter.casting.done, spell.actions)}" if exact else "casting"
        )
    if fighter.aim:
        notes.append("aiming")
    if sheet.held in fighter.reloading:
        notes.append("reloading")
    if exact:
        stocks = ((tables.ammunition[key], count) for key, count in sheet.ammunition.items())
        notes += [plain(f"{count} {row.one if count == 1 else row.name.lower()}") for row, count in stocks]
        if sheet.spells:
            notes.append(f"{number(fighter.ep)} EP")
    foe = None if fighter.npc or fighter.owner is None else scene.fight.nearest_foe(fighter)
    if foe and (gap := distance(fighter.at, foe.at)) > movement.reach_to(scene, fighter, foe):
        notes.append(f"{feet(gap)} from {plain(foe.name)}")
    return notes


def _diagram(scene: Scene, fighter: Fighter) -> figure.Body:
    levels = {part: capacity.level_at(fighter, part) for part in fighter.sheet.wounds}
    plan = scene.tables.plan_of(fighter.sheet)
    return figure.Body(levels, tuple(fighter.struck_at), plan.key, _scarred(scene, fighter))


def _scarred(scene: Scene, fighter: Fighter) -> tuple[str, ...]:
    return tuple(part for part in scene.tables.plan_of(fighter.sheet).parts if part in fighter.sheet.marks)


def _scars_in_words(scene: Scene, fighter: Fighter) -> str:
    parts = _scarred(scene, fighter)
    return f", with a lasting mark on the {listed(map(spoken, parts))}" if parts else ""


def _hand(fighter: Fighter) -> str:
    return " (left-handed)" if fighter.sheet.left_handed else ""


def _damage(fighter: Fighter) -> int:
    return sum(wound.damage for wound in fighter.sheet.wounds.values())


def _hurt_parts(scene: Scene, fighter: Fighter) -> list[str]:
    return [part for part in scene.tables.parts if capacity.level_at(fighter, part)]


def _points(fighter: Fighter, part: str) -> str:
    most = fighter.stats.hit_points[part]
    return f"{spoken(part)} {number(most - fighter.sheet.wounds[part].damage)}/{most}"


def _in_words(fighter: Fighter, parts: list[str]) -> list[str]:
    """Tell wounds with no numbers, the worst first: "minor wounds to the chest and left arm"."""
    hurt: dict[Level, list[str]] = {}
    for part in parts:
        hurt.setdefault(capacity.level_at(fighter, part), []).append(spoken(part))
    return [
        f"{LEVELS[level]}{'s' if len(named) > 1 else ''} to the {listed(named)}"
        for level, named in sorted(hurt.items(), reverse=True)
    ]
