"""How an MML fighter looks, and what its orders and conditions are called."""

from functools import partial

from bot.narration.message import Picture
from bot.narration.mml import figure
from bot.narration.mml.sheet import sections
from bot.narration.mml.wording import LEVELS
from bot.narration.text import counted, number, plain, terms
from bot.narration.voice import Voice
from rules.chance import Chance
from rules.mml import body
from rules.mml.state import RETARGET, SECOND_ACTION, Fighter, Scene
from rules.names import spoken

_MOST_DRAWN = 4
_ORDERS = {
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
}
_NOTES = {
    "add-action": "Now add an action, or press **Just move**.",
    "equip-first": "Changing weapons takes an action, so the attack comes with the next one.",
    "closes": "You close to reach first.",
    "too-far": "That is too far to reach this round, unless they come to you. You will close in.",
    "unsteady": "At that pace it takes a Coordination check, which the odds include.",
}
_QUESTIONS = {SECOND_ACTION: "has a second action. What is it?", RETARGET: "has lost the target. What now?"}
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
        weapon, line = tables.weapons[sheet.held], fighter.stats.weapons[sheet.held]
        shield = body.shield_in_use(fighter, tables)
        kit = [
            weapon.name + (f" and {shield.name.lower()}" if shield else ""),
            tables.armour[sheet.armour].name.lower(),
        ]
        if exact:
            attack, defence = (shield.attack, shield.defence) if shield else (0, 0)
            kit[1:1] = [f"attack {line.attack + attack}, defence {line.defence + defence}, {weapon.damage}"]
        return plain(" · ".join(kit))

    def status(self, scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
        notes = [_part(fighter, part, exact=exact) for part in _hurt_parts(scene, fighter)]
        if levels := body.fatigue_levels(fighter):
            notes.append(f"{counted(levels, 'level')} of fatigue" if exact else "tiring")
        return notes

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
        row = scene.tables.weapons.get(key) or scene.tables.shields.get(key)
        return row.name if row else spoken(key)


def _hurt_parts(scene: Scene, fighter: Fighter) -> list[str]:
    return [part for part in scene.tables.parts if body.level_at(fighter, part)]


def _part(fighter: Fighter, part: str, *, exact: bool) -> str:
    if not exact:
        return f"{LEVELS[body.level_at(fighter, part)]} to the {spoken(part)}"
    most = fighter.stats.hit_points[part]
    return f"{spoken(part)} {number(most - fighter.sheet.wounds[part].damage)}/{most}"
