"""Make a file's effects happen."""

from contextlib import suppress

from rules.adventure import belongings, care, events
from rules.adventure.script import Effect, Effects, each
from rules.adventure.stage import Stage
from rules.adventure.state import MOST_DEEDS
from rules.fight.intents import Damage, Heal, Set
from rules.fight.state import Fighter
from rules.goods import Bundle
from rules.refusal import Refusal
from rules.sheets import lasting
from rules.sheets.sheet import MOST

HERO = "{hero}"
"""In `say` and `deed`, this stands for the first hero whom the effect concerns."""


def happen(stage: Stage, effects: Effects, concerned: list[Fighter] | None = None) -> Effect | None:
    """Apply effects in order, and stop at one that leads somewhere, which is returned."""
    for effect in each(effects):
        if _eligible(stage, effect) and stage.holds(effect.when) and _is_in_luck(stage, effect.chance):
            heroes = _heroes(stage, effect, concerned or [])
            _tell(stage, effect, heroes[0].name)
            _remember(stage, effect)
            _reward(stage, effect)
            _befall(stage, effect, heroes)
            if effect.links:
                return effect
    return None


def _is_in_luck(stage: Stage, chance: int) -> bool:
    return chance == 100 or stage.dice.face("chance", 100) <= chance


def _eligible(stage: Stage, effect: Effect) -> list[Fighter]:
    return stage.party_having(effect.having) if effect.having else stage.party()


def _heroes(stage: Stage, effect: Effect, concerned: list[Fighter]) -> list[Fighter]:
    party = _eligible(stage, effect)
    heroes = party if effect.who == "everyone" else [hero for hero in concerned if hero in party] or party
    return [stage.pick("who", heroes)] if effect.who == "one" else heroes


def _tell(stage: Stage, effect: Effect, hero: str) -> None:
    deeds, deed = stage.progress.deeds, effect.deed.replace(HERO, hero)
    if effect.say:
        stage.events.append(events.Said(text=effect.say.replace(HERO, hero)))
    if deed and deed not in deeds and len(deeds) < MOST_DEEDS:
        deeds.append(deed)


def _remember(stage: Stage, effect: Effect) -> None:
    flags = stage.progress.flags
    flags |= dict.fromkeys(each(effect.set), 1) | dict.fromkeys(each(effect.clear), 0)
    flags |= {name: flags.get(name, 0) + more for name, more in effect.add.items()}


def _reward(stage: Stage, effect: Effect) -> None:
    coins = effect.coins if isinstance(effect.coins, int) else _rolled(stage, "coins", effect.coins)
    moved = Bundle(belongings.share_coins(stage, coins))
    moved = sum((belongings.take(stage, name) for name in each(effect.take)), moved)
    moved = sum((belongings.give(stage, name) for name in each(effect.give)), moved)
    belongings.report(stage, events.Gained(bundle=moved))
    if effect.xp:
        for fighter in stage.party():
            fighter.sheet.xp = min(MOST, fighter.sheet.xp + effect.xp)
        stage.progress.xp += effect.xp
        stage.events.append(events.Learned(xp=effect.xp))


def _befall(stage: Stage, effect: Effect, heroes: list[Fighter]) -> None:
    until = lasting.later(stage.progress.minutes, effect.hours)
    for fighter in heroes:
        # The rules refuse what would do nothing, such as healing for the unhurt.
        if effect.damage:
            with suppress(Refusal):
                stage.amend(fighter, Damage(roll=effect.damage, type=effect.type or None))
        if effect.heal and stage.hurt(fighter) and not fighter.is_dead:
            with suppress(Refusal):
                stage.amend(fighter, Heal(amount=_rolled(stage, "healing", effect.heal)))
        if effect.condition:
            with suppress(Refusal):
                stage.amend(
                    fighter, Set(field="condition", value=effect.condition, lasting=True, until=until)
                )
    care.see_to_the_fallen(stage, heroes)
    if effect.rest:
        care.make_camp(stage, effect.rest)


def _rolled(stage: Stage, purpose: str, notation: str) -> int:
    return max(-MOST, min(MOST, int(stage.dice.roll(purpose, notation).total)))
