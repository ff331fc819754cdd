"""How a creature of 3rd looks, and what its orders, conditions and buttons are called."""

from bot.narration.text import percent, plain, terms
from bot.narration.third import wording
from bot.narration.third.arms import figures_of
from bot.narration.third.sheet import sections
from bot.narration.voice import Voice
from rules.chance import Chance
from rules.fight.intents import Action, Attack, Cast, Dodge, Move, Yield
from rules.fight.system import Offer
from rules.names import spoken
from rules.tables.wares import Ware
from rules.third import how, stats
from rules.third.body import luck
from rules.third.combat import action_ratings, equipment
from rules.third.sheet import NO_ARMOUR
from rules.third.state import AIMING, DODGING, PRONE, Fighter, Scene
from rules.third.tables import Tables

_ORDERS = {
    luck.ORDER: (
        "Luck",
        {
            "never": "Only when I say",
            "defend": "On every Defend!",
            "attack": "On every attack",
            "always": "On every attack and Defend!",
        },
    ),
    "retarget": ("If my target falls", {"nearest": "Turn on the nearest", "ask": "Ask me"}),
}
_CONDITIONS = {
    AIMING: ("", ""),
    DODGING: ("", ""),
    PRONE: ("is knocked prone{for}", ""),
    "bonus": ("has a Bonus{amount}{for}", "no longer has a Bonus"),
    "penalty": ("has a Penalty{amount}{for}", "no longer has a Penalty"),
    "cover": ("is in cover{for}", "is out of cover"),
    "hexed": ("is hexed{for}: a Penalty to every Roll!", "shakes off the hex"),
    "poisoned": ("is poisoned: a Penalty to Strike!", "is rid of the poison"),
    "webbed": ("is webbed: held fast, with a Penalty to every Roll!", "is free of the web"),
    "seized": ("is seized: held fast, with a Penalty to Defend!", "is no longer held"),
    "paralysed": ("is paralysed{for}: Inactive", "can move again"),
    "burnt": ("is burnt, and stops regenerating", ""),
    "inactive": ("is Inactive{for}", "can act again"),
    "unaware": ("is Unaware{for}", "is no longer Unaware"),
    "surprised": ("is caught Unaware", "is no longer Unaware"),
}
_NOTES = {
    "still-to-act": "It is still your turn: add an action.",
    "closes": "You walk into reach first.",
    "finds-a-shot": "You first walk to where you have a clear line and the range.",
    "too-far": "That is too far to reach and still attack, so you spend the turn running there.",
    "out-of-sight": "You cannot get a clear line to the target this turn, so you spend it running there.",
    "barred": "Another foe bars the way, so you attack that one.",
    "guarded": "The target’s guard will take the blow.",
    "flank": "You are on the target’s flank, which helps your Strike!.",
    "rear": "You are behind the target, which helps your Strike! and hinders its Defend!.",
    "cover": "The target has cover, which helps its Defend!.",
    "charge": "You charge, which helps your Strike!.",
    "several": "Your other attacks follow in the same action. The odds are for the first.",
    "untrained": "You lack the Proficiency, which halves the Action.",
    "luck-by-order": "Your standing order adds Luck. Change it with /orders.",
}
_CREATION = {
    "weapon": "Weapon",
    "armour": "Armour: the best that your Body allows",
    "shield": "Shield",
    "spell": "Spell",
    "proficiencies": "Other Proficiencies, with commas",
}
_WENT_OUT = {"dying": "falls, Dying", "dead": "is Dead"}
_WITH = {"luck": " + Luck", "no-luck": ", no Luck"}


class ThirdVoice(Voice[Scene, Fighter]):
    orders = _ORDERS
    went_out = _WENT_OUT
    conditions = _CONDITIONS
    notes = _NOTES
    creation = _CREATION

    def sheet(self, scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
        return sections(scene, fighter)

    def arms(self, tables: Tables, ware: Ware) -> str:
        return figures_of(tables, ware)

    def introduce(self, scene: Scene, fighter: Fighter, *, exact: bool) -> str:
        sheet, tables = fighter.sheet, scene.tables
        weapon, shield = tables.weapons[sheet.held], equipment.shield_in_use(sheet, tables)
        armour, _ = equipment.worn(sheet, tables)
        concealed = equipment.is_concealed(sheet, tables)
        seen = tables.armour[NO_ARMOUR] if concealed and not exact else armour
        kit = [weapon.name + (f" and {shield.name.lower()}" if shield else "")]
        if seen.rating or not weapon.natural:
            kit.append(seen.name.lower())
        if exact:
            attack = action_ratings.attack(scene, fighter, weapon.attack, sheet.held).total
            defence = action_ratings.defence(scene, fighter, "strike").total
            kit += [
                f"{wording.ROLLS[weapon.attack]} {attack}, Defend! {defence}",
                f"{tables.ranks[sheet.rank].name + ', ' if sheet.rank != 'neither' else ''}"
                f"Creature {stats.creature(sheet, tables)}",
            ]
        return plain(" · ".join(kit))

    def status(self, scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
        sheet, tables = fighter.sheet, scene.tables
        notes = (
            [self.wounds(scene, fighter, exact=exact)] if sheet.hits and (exact or not fighter.down) else []
        )
        if exact and sheet.mana_spent:
            notes.append(f"Mana {stats.mana(sheet, tables)}/{stats.most_mana(sheet, tables)}")
        return notes

    def brief_status(self, scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
        if fighter.sheet.spells:
            return self.status(scene, fighter, exact=exact)
        return [self.wounds(scene, fighter, exact=exact)] if fighter.sheet.hits else []

    def wounds(self, scene: Scene, fighter: Fighter, *, exact: bool) -> str:
        hits, creature = fighter.sheet.hits, stats.creature(fighter.sheet, scene.tables)
        return f"Hits {hits}/{creature}" if exact and hits else wording.harm(hits, creature)

    def figure(self, chance: Chance) -> str:
        return f"Action {terms(chance)}"

    def thing(self, scene: Scene, key: str) -> str:
        row = scene.tables.weapons.get(key) or scene.tables.spells.get(key)
        return row.name if row else spoken(key)

    def describe(self, scene: Scene, action: Action | Yield) -> str:
        described = super().describe(scene, action)
        match action:
            case Attack() | Cast():
                if isinstance(action, Attack) and action.weapon in scene.tables.weapons:
                    at = " at" if action.target else ""
                    described = _roll(scene, action) + at + described.removeprefix("attack")
                return described + _luck(action)
            case Dodge(mode="luck"):
                return described + _WITH["luck"]
            case Move(where="away"):
                return "back away"
        return described

    def label(self, scene: Scene, fighter: Fighter, offer: Offer) -> str:
        """A button that everyone sees has no odds on it, since those would give away a foe's numbers."""
        action = offer.intent
        if offer.key == "aim":
            return "Aim"
        if not isinstance(action, Attack | Cast):
            return super().label(scene, fighter, offer)
        if isinstance(action, Cast) and scene.tables.spells[action.spell].heals:
            return f"{self.thing(scene, action.spell)} {scene.fight.fighters[action.target or ''].name}"
        means = self.thing(scene, action.spell if isinstance(action, Cast) else action.weapon or "")
        roll = _roll(scene, action) + (f" {means}" if isinstance(action, Cast) and not fighter.npc else "")
        odds = f" · {percent(offer.odds)}" if offer.odds is not None else " · out of reach"
        match offer.menu:
            case "":
                return roll + _luck(action)
            case "target":
                return scene.fight.fighters[action.target or ""].name + odds
        if offer.key == how.FINISH:
            return f"Finish off {scene.fight.fighters[action.target or ''].name}{odds}"
        means = means if isinstance(action, Cast) else f"with {means.lower()}"
        return f"{_roll(scene, action)} {means}{_luck(action)}{odds}"


def _roll(scene: Scene, action: Attack | Cast) -> str:
    return wording.ROLLS[
        "spell" if isinstance(action, Cast) else scene.tables.weapons[action.weapon or ""].attack
    ]


def _luck(action: Attack | Cast) -> str:
    given = how.read(action.how).words
    return next((_WITH[word] for word in ("no-luck", "luck") if word in given), "")
