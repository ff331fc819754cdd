"""How an MML fighter looks, and what its orders and conditions are called."""

from functools import partial

from bot.narration.message import Picture
from bot.narration.mml import figure, labels
from bot.narration.mml.sheet import effects, sections
from bot.narration.mml.wording import LEVELS, progress
from bot.narration.text import clip, counted, number, percent, plain, terms
from bot.narration.voice import Voice
from rules import intents
from rules.chance import Chance
from rules.intents import Attack, Cast
from rules.mml import body, missiles
from rules.mml.state import DODGE, HOLD_AIM, RETARGET, SECOND_ACTION, Fighter, Scene
from rules.mml.tables import Missile
from rules.names import spoken
from rules.system import Offer

_MOST_DRAWN = 4
_LONGEST_LABEL = 80
_ORDERS = {
    DODGE: (
        "Dodging",
        {
            "auto": "Ask if I play alone, or else when it is free",
            "always": "Always",
            "never": "Never",
            "ask": "Ask me",
            "free": "Only when it costs nothing",
        },
    ),
    HOLD_AIM: ("If attacked while aiming", {"defend": "Give up the aim, and defend", "hold": "Hold the aim"}),
    SECOND_ACTION: (
        "Second action",
        {"repeat": "Press on", "defend": "Keep it for a defence", "ask": "Ask me"},
    ),
    RETARGET: (
        "If my target falls",
        {"nearest": "Turn on the nearest", "never": "Hold back", "ask": "Ask me"},
    ),
}
_WENT_OUT = {
    "dead": "is killed",
    "mortally-wounded": "is mortally wounded",
    "unconscious": "is out cold",
    "stunned": "will not be up again soon",
    "paralysed": "is held fast",
    "asleep": "sleeps through the rest",
    "retching": "is too sick to fight",
    "crippled": "is too badly hurt to go on",
    "collapsed": "collapses from fatigue",
    "spent": "has nothing left to fight with",
}
_CONDITIONS = {
    "prone": ("goes down", "is up again"),
    "stunned": ("is stunned{for}", "comes to"),
    "unconscious": ("is knocked senseless{for}", "wakes"),
    "surprised": ("is caught by surprise", ""),
    "winded": ("reels from the pain", ""),
    "reeling": ("", ""),
    "off-balance": ("is thrown off balance", ""),
    "fumbled": ("stumbles, and will lose the next action", ""),
    "watchful": ("", ""),
    "blind": ("is struck blind{for}", "can see again"),
    "deaf": ("is deafened{for}", "can hear again"),
    "mute": ("is struck dumb{for}", "can speak again"),
    "weary": ("sags with weariness{for}", "is no longer weary"),
    "paralysed": ("goes rigid{for}", "can move again"),
    "asleep": ("falls asleep{for}", "wakes"),
    "retching": ("doubles over, retching", "stops retching"),
    "afraid": ("is gripped by dread{for}", "takes heart"),
    "reeking": ("reeks{for}", "no longer reeks"),
    "obscured": ("blurs{for}", "is plain to see"),
    "camouflaged": ("fades into the background{for}", "is plain to see"),
    "keen-sighted": ("sees the unseen{for}", "no longer sees the unseen"),
    "warded": ("is wrapped in a shimmering ward{for}", "is no longer warded"),
    "fireproof": ("is proof against small fires{for}", "can burn again"),
    "cloth-armoured": ("wears cloth as tough as an Elf’s{for}", "wears plain cloth again"),
    "enchanted": ("holds an enchanted weapon{for}", "holds a plain weapon again"),
    "springing": ("can leap like a frog{for}", "can no longer leap"),
}
_NOTES = {
    "add-action": "Now add an action, or press **Just move**.",
    "equip-first": "Changing weapons takes an action, so the attack comes with the next one.",
    "closes": "You close to reach first.",
    "too-far": "That is too far to reach this round, unless they come to you. You will close in.",
    "unsteady": "At that pace it takes a Coordination check, which the odds include.",
    "point-blank": "That is point-blank range.",
    "effective": "That is effective range.",
    "long": "That is long range.",
    "extreme": "That is extreme range.",
    "reload-first": "It has to be reloaded first, which takes your actions until it is done.",
    "strain": "Holding the draw takes a Strength check, or the arrow flies.",
    "muted": "With no voice, you leave out the spoken component.",
    "drops-spell": "That gives up the spell you were casting.",
}
_QUESTIONS = {
    DODGE: "is about to be hit. Dodge, or stand?",
    SECOND_ACTION: "has a second action. What is it?",
    RETARGET: "has lost the target. What now?",
}
_CREATION = {
    "race": "Race",
    "sex": "Sex",
    "attributes": "Stature, and points for the other eight",
    "skills": "Skills: weapons and others, with points",
    "kit": "Weapons, shield and armour",
}


class MmlVoice(Voice[Scene, Fighter]):
    orders = _ORDERS
    went_out = _WENT_OUT
    conditions = _CONDITIONS
    notes = _NOTES
    questions = _QUESTIONS
    creation = _CREATION

    def sheet(self, scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
        return sections(scene, fighter)

    def introduce(self, scene: Scene, fighter: Fighter, *, exact: bool) -> str:
        tables, sheet = scene.tables, fighter.sheet
        weapon, line = tables.arms[sheet.held], fighter.stats.weapons[sheet.held]
        shield = body.shield_in_use(fighter, tables)
        kit = [
            weapon.name + (f" and {shield.name.lower()}" if shield else ""),
            tables.armour[sheet.armour].name.lower(),
        ]
        if exact and isinstance(weapon, Missile):
            chances = [
                missiles.shot_chance(scene, fighter, None, Attack(), band).total
                for band in range(len(missiles.BANDS))
            ]
            kit[1:1] = [f"{', '.join(map(number, chances))} by range"]
        elif exact:
            attack, defence = (shield.attack, shield.defence) if shield else (0, 0)
            kit[1:1] = [f"attack {line.attack + attack}, defence {line.defence + defence}, {weapon.damage}"]
        if exact and sheet.spells:
            kit.append(counted(len(sheet.spells), "spell"))
        return plain(" · ".join(kit))

    def status(self, scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
        notes = [_part(fighter, part, exact=exact) for part in _hurt_parts(scene, fighter)]
        if levels := body.fatigue_levels(fighter):
            notes.append(f"{counted(levels, 'level')} of fatigue" if exact else "tiring")
        notes += effects(scene, fighter, exact=exact)
        return notes if fighter.is_out else notes + _business(scene, fighter, exact=exact)

    def wounds(self, scene: Scene, fighter: Fighter, *, exact: bool) -> str:
        parts = _hurt_parts(scene, fighter)
        levels = [f" ({body.level_at(fighter, part).name.lower()})" * exact for part in parts]
        return (
            ", ".join(_part(fighter, p, exact=exact) + level for p, level in zip(parts, levels, strict=True))
            or "unhurt"
        )

    def picture(self, scene: Scene, fighters: list[tuple[Fighter, bool]]) -> Picture:
        worst = sorted(
            fighters, key=lambda pair: -sum(wound.damage for wound in pair[0].sheet.wounds.values())
        )
        drawn = [pair for pair in fighters if any(pair is other for other in worst[:_MOST_DRAWN])]
        bodies = [
            figure.Body({part: body.level_at(f, part) for part in f.sheet.wounds}, tuple(f.struck_at))
            for f, _ in drawn
        ]
        told = [
            f"{n}: {f.name}, {self.wounds(scene, f, exact=exact)}" for n, (f, exact) in enumerate(drawn, 1)
        ]
        key = " · ".join(f"{n} {fighter.name}" for n, (fighter, _) in enumerate(drawn, 1))
        return Picture(
            partial(figure.draw, bodies), f"Wounds, front and back. {'. '.join(told)}.", "wounds.png", key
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

    def describe(self, scene: Scene, action: intents.Action | intents.Yield) -> str:
        match action:
            case Cast() if action.spell in scene.tables.spells:
                return f"cast {labels.cast(scene, action)}"
            case intents.Dodge(mode=str(mode)):
                return mode
            case Attack(how=missiles.POP_UP):
                return f"pop up and {super().describe(scene, action)}"
        return super().describe(scene, action)

    def label(self, scene: Scene, fighter: Fighter, offer: Offer) -> str:
        odds = f" · {percent(offer.odds)}" if offer.odds is not None and not fighter.npc else ""
        match offer.intent:
            case Cast() as cast:
                return clip(labels.cast_button(scene, fighter, cast, offer.odds or 0), _LONGEST_LABEL)
            case intents.Dodge() as dodge:
                return labels.dodge_button(scene, fighter, dodge, offer.odds)
            case intents.Aim():
                return ("Hold" if fighter.aim else "Aim") + odds
            case Attack() if offer.key == "attack" and fighter.aim and not fighter.npc:
                return f"Fire{odds}"
            case Attack() if offer.key == "attack" and fighter.sheet.spells:
                return "Attack"
            case intents.Move(only=False):
                return f"{super().label(scene, fighter, offer)}, then act"
        return super().label(scene, fighter, offer)


def _business(scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
    """List what a fighter is in the middle of, and what it has left to fight with."""
    tables, sheet, notes = scene.tables, fighter.sheet, []
    if fighter.casting:
        spell = tables.spells[fighter.casting.cast.spell]
        notes.append(
            f"{plain(spell.name)} {progress(fighter.casting.done, spell.actions)}" if exact else "casting"
        )
    notes += ["aiming"] * bool(fighter.aim) + ["reloading"] * (sheet.held in fighter.reloading)
    if exact:
        stocks = ((tables.ammunition[key], count) for key, count in sheet.ammunition.items())
        notes += [plain(f"{count} {row.one if count == 1 else row.name.lower()}") for row, count in stocks]
        notes += [f"{number(fighter.ep)} EP"] * bool(sheet.spells)
    return notes


def _hurt_parts(scene: Scene, fighter: Fighter) -> list[str]:
    return [part for part in scene.tables.parts if body.level_at(fighter, part)]


def _part(fighter: Fighter, part: str, *, exact: bool) -> str:
    if not exact:
        return f"{LEVELS[body.level_at(fighter, part)]} to the {spoken(part)}"
    most = fighter.stats.hit_points[part]
    return f"{spoken(part)} {number(most - fighter.sheet.wounds[part].damage)}/{most}"
