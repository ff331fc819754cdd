"""How an old-school fighter looks, and what its actions and conditions are called."""

from bot.narration.osr import wording
from bot.narration.osr.arms import figures_of
from bot.narration.osr.sheet import damage_of, sections, supplies
from bot.narration.text import number, percent, plain
from bot.narration.voice import Voice
from rules.chance import Chance
from rules.fight import intents
from rules.fight.system import Offer
from rules.names import listed, spoken
from rules.osr import stats
from rules.osr.combat import equipment, guard
from rules.osr.magic import spells
from rules.osr.sheet import UNARMED
from rules.osr.state import Fighter, Scene
from rules.osr.tables import OIL, Tables
from rules.tables.wares import Ware

_ORDERS = {"retarget": ("If my target falls", {"nearest": "Turn on the nearest", "ask": "Ask me"})}
_WENT_OUT = {"down": "goes down", "out-cold": "is out cold", "dead": "is killed"}
_CONDITIONS = {
    "prone": ("is knocked prone", "gets up"),
    "disarmed": ("is **disarmed**, and must go after the weapon", "has the weapon in hand again"),
    "burning": ("is set alight", "is no longer alight"),
    "surprised": ("is caught by surprise", ""),
    "asleep": ("falls asleep", "wakes"),
    "held": ("is held fast", "can move again"),
    "webbed": ("is **caught in the web**", "is free of the web"),
    "seized": ("is **seized**", "is let go"),
    "paralysed": ("is **paralysed**{for}", "can move again"),
    "poisoned": ("is **poisoned**{for}", "is over the poison"),
    "burnt": ("is burnt, and stops regenerating", ""),
    "dazzled": ("is dazzled", "can see again"),
    "blessed": ("is blessed", "is no longer blessed"),
    "warded": ("is warded", "is no longer warded"),
    "shield-wall": ("locks shields for a wall{for}", "leaves the shield wall"),
    "cover": ("has cover{for}", "no longer has cover"),
    "second-rank": ("stands in the second rank", "leaves the second rank"),
    "flank": ("is on the foe’s flank", "is off the foe’s flank"),
    "rear": ("is behind the foe", "is no longer behind the foe"),
    "behind": ("is behind the foe", "is no longer behind the foe"),
    "mounted": ("is mounted", "is on foot"),
    "ledge": ("is up on a ledge", "is off the ledge"),
    "narrow": ("has no room to swing", "has room to swing again"),
    "barrier": ("will give only to an axe", "is no longer a barrier"),
    "routed": ("", "rallies"),
    "reloading": ("", ""),
    "dodging": ("", ""),
    "charging": ("", ""),
    "braced": ("", ""),
}
_NOTES = {
    "add-action": "Now add an action, or press **Just move**.",
    "aim": "Your next shot at that target is likelier to hit, unless you move first.",
    "block": "*The odds include the shield’s chance to block.*",
    "dodge": "You are harder to hit until your next turn.",
    "exposed": "You have no Dexterity bonus to AC until your next turn.",
    "free": "That takes no time, so it is still your turn.",
    "harmless": "This weapon cannot hurt anyone in heavy armour. Try another.",
    "guarded": "A guard steps in, so the odds are against the guard.",
    "stopped": "A foe bars the way, so the blow is at that foe.",
    "into-melee": "A bad miss hits your ally in that melee.",
    "spear": "*The odds include the set spear, which strikes first.*",
    "set": "Until your next turn, you strike first at one who charges you.",
    "strange": "The weapon is unfamiliar: harder to hit with, and half damage.",
    "too-far": "That is too far to reach this round, so you close in.",
}
_CREATION = {"class": "Class (abilities are 3d6, in order)"}
_MANNERS = {
    "set": "set the {weapon} against a charge",
    "fan": "fan the {weapon} at {target}",
    "throw": "throw the {weapon} at {target}",
    "club": "club {target} with the {weapon}",
    "bash": "bash {target} with the shield",
    "disarm": "disarm {target}",
    "overbear": "overbear {target}",
    "charge": "charge {target} with the {weapon}",
}
_BUTTONS = {
    "set": "Set spear",
    "fan": "Fan the hammer",
    "disarm": "Disarm",
    "breathe": "Use breath",
    "hold-wall": "Hold the wall",
    "hold-ground": "Hold your ground",
    "stand-guard": "Stand guard",
    "open-way": "Open the door",
    "advance": "Advance",
    "take-place": "Move, then act",
    "approach": "Get in range",
    "close": "Run at the foe",
    "back-off": "Back off",
}


class OsrVoice(Voice[Scene, Fighter]):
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
        tables, sheet = scene.tables, fighter.sheet
        shield = equipment.shield_in_use(tables, fighter)
        arms = [tables.weapons[equipment.held(fighter)].name, *([shield.name.lower()] if shield else [])]
        if sheet.armour != "none":
            arms.append(tables.armour[sheet.armour].name.lower())
        if not exact:
            return plain(", ".join(arms))
        armour_class, thac0 = guard.armour_class(scene, fighter).total, stats.thac0(tables, sheet)
        figures = f"AC {number(armour_class)}, {sheet.hit_points} hp, THAC0 {thac0}"
        damage = damage_of(scene, fighter, equipment.held(fighter))
        return plain(f"{', '.join(arms)} · {figures}, damage {damage}")

    def status(self, scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
        sheet = fighter.sheet
        notes = [self.wounds(scene, fighter, exact=exact)] if sheet.damage or sheet.stun else []
        if fighter.is_out:
            return notes if exact and not fighter.down else []
        held = equipment.held(fighter)
        if exact and (fighter.last_target or held in (*sheet.loaded, *sheet.broken)):
            notes += supplies(scene.tables, sheet, held, short_only=True)
        return notes + (["aiming"] if fighter.aiming_at else [])

    def wounds(self, scene: Scene, fighter: Fighter, *, exact: bool) -> str:
        sheet = fighter.sheet
        if not exact:
            looks = wording.health(sheet.hit_points_left, sheet.hit_points)
            if not sheet.stun:
                return looks
            return f"{looks}, dazed" if sheet.damage else "dazed"
        if not (sheet.damage or sheet.stun):
            return "unhurt"
        stun = f", {sheet.stun} stun" if sheet.stun else ""
        return f"{sheet.hit_points_left}/{sheet.hit_points} hp{stun}"

    def figure(self, chance: Chance) -> str:
        return wording.to_hit(chance)

    def thing(self, scene: Scene, key: str) -> str:
        tables = scene.tables
        row = tables.weapons.get(key) or tables.shields.get(key) or tables.spells.get(key)
        return row.name if row and row.name else spoken(key)

    def describe(self, scene: Scene, action: intents.Action | intents.Yield) -> str:
        match action:
            case intents.Attack():
                ways = (action.how or "").split(", ") + (["throw"] if action.weapon == OIL else [])
                manner = next((text for way, text in _MANNERS.items() if way in ways), None)
                weapon = self.thing(scene, action.weapon).lower() if action.weapon else "weapon"
                usual = "punch {target}" if action.weapon == UNARMED else "attack {target} with the {weapon}"
                wording = manner or usual
                return wording.format(target=_names(scene, action.target) or "the foe", weapon=weapon)
            case intents.Cast() if action.target:
                return f"cast {self.thing(scene, action.spell)} on {_names(scene, action.target)}"
            case intents.Dodge(mode="shield-wall"):
                return "stand fast in a shield wall"
        return super().describe(scene, action)

    def label(self, scene: Scene, fighter: Fighter, offer: Offer) -> str:
        intent, odds = offer.intent, f" · {percent(offer.odds)}" if offer.odds is not None else ""
        if offer.key == "attack" and isinstance(intent, intents.Attack) and not fighter.npc:
            if intent.how in ("charge", "club", "throw"):
                return intent.how.capitalize()
        elif offer.key == "fan-all":
            return f"Fan at them all{odds}"
        elif isinstance(intent, intents.Cast):
            name = spells.known(scene.tables, fighter.sheet)[intent.spell].name
            if not offer.menu:  # Everyone sees this one, and the odds would give away a foe's save.
                return f"Cast {name}"
            uses = spells.uses_left(fighter.sheet, intent.spell)
            return f"{name} ({uses} left) on {_names(scene, intent.target)}{odds}"
        elif offer.menu == "target" and isinstance(intent, intents.Attack) and not odds:
            return f"{_names(scene, intent.target)} · out of reach"
        return _BUTTONS.get(offer.key) or super().label(scene, fighter, offer)


def _names(scene: Scene, ids: str | None) -> str:
    fighters = scene.fight.fighters
    return listed(fighters[key].name if key in fighters else key for key in ids.split(",")) if ids else ""
