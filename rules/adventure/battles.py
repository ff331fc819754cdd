"""An adventure's fights: scaling one to the party, opening it, and taking in how it ended."""

import hashlib
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rules import namesakes
from rules.adventure import belongings, care, events, script
from rules.adventure.foes import Match, are_veterans
from rules.adventure.stage import Stage
from rules.adventure.state import Battle, Hero
from rules.fight import targets
from rules.fight.ending import spoils
from rules.fight.intents import Begin, Command, Join
from rules.fight.staging.scenarios import ROUND_CAP
from rules.fight.staging.threat.law import LEVELS, Side
from rules.fight.staging.threat.scales import Scales, shipped_scales
from rules.fight.state import FLED, Fight, Fighter, Terms
from rules.fight.system import AnySystem
from rules.goods import Bundle, catalogue
from rules.ground import Ground
from rules.ground.atlas import SHIPPED
from rules.ground.formats import text
from rules.ground.maps import Map
from rules.sheets.sheet import Sheet
from rules.tables import Tables

_WOUNDS_COUNTED = 0.5
"""With all of them counted there would be no point in healing, and with none, no hope after a bad fight."""
_WORTH_CARRYING = ("treasure", "potion")

drawn = lru_cache(maxsize=64)(text.read)


class Opening(NamedTuple):
    """All that the fight's engine needs to begin. `tables` have the map."""

    tables: Tables[Any]
    terms: Terms
    commands: list[Command]


def threat_of(system: AnySystem, tables: Tables[Any], sheet: Sheet) -> float:
    """Measure a hero as it would be unwounded. A new sheet takes some tenths of a second."""
    return _scales(system, tables).threat(system.unwounded(tables, sheet)[0], as_foe=False)


def muster(stage: Stage, effect: script.Effect) -> Battle:
    """Count the quivers, and choose foes that come near to a fight's threat for the party as it stands."""
    assert effect.fight
    scales, wanted, party = _scales(stage.system, stage.tables), LEVELS[effect.fight.threat], stage.party()
    here = [(hero.threat, stage.hurt(fighter)) for hero, fighter in stage.seats() if fighter in party]
    ours = Side(sum(scales.law.wounded(threat, hurt * _WOUNDS_COUNTED) for threat, hurt in here), len(here))
    for hero, fighter in stage.seats():
        hero.quiver = belongings.quiver_of(stage, fighter)
    match, kinds = Match(scales, ours, wanted), script.each(effect.fight.foes)
    if are_veterans(stage.system.id, [threat for threat, _ in here]):
        return Battle(effect, match.for_veterans(kinds))
    return Battle(effect, match.usual(kinds))


def opening(stage: Stage) -> Opening:
    """Return the opening of the fight that the party is in."""
    progress, battle = stage.progress, stage.progress.battle
    assert battle
    assert battle.effect.fight
    fight, plan = battle.effect.fight, map_of(stage.adventure, battle.effect.fight.ground)
    terms = Terms(
        seed=hashlib.sha256(f"{progress.seed}:{progress.step}".encode()).hexdigest()[:32],
        ground=Ground(map=fight.ground, outdoors=plan.outdoors) if plan else Ground(outdoors=True),
        surprised=fight.surprised,
        round_cap=ROUND_CAP,
        house_tactics=progress.house_tactics,
        lasting=True,
    )
    party = stage.party()
    heroes = [joining(hero) for hero, fighter in stage.seats() if fighter in party]
    allies = [_extra(stage, like, name, targets.PARTY) for name, like in fight.allies.items()]
    called = [stage.tables.templates[like].sheet.name for like in battle.foes]
    called[0] = fight.leader or called[0]
    named = zip(battle.foes, namesakes.told_apart(called), strict=True)
    foes = [_extra(stage, like, name, targets.FOES) for like, name in named]
    commands = [*map(Command, (*heroes, *allies, *foes)), Command(Begin())]
    return Opening(replace(stage.tables, map=plan) if plan else stage.tables, terms, commands)


def joining(hero: Hero[Sheet]) -> Join:
    sheet = msgspec.to_builtins(hero.sheet)
    return Join(sheet=sheet, side=targets.PARTY, owner=hero.owner, character=hero.character)


def map_of(adventure: script.Adventure, ground: str) -> Map | None:
    return drawn(adventure.maps[ground]) if ground in adventure.maps else SHIPPED.get(ground)


def conclude(stage: Stage, fight: Fight[Fighter]) -> str:
    """Take in the wounds and spoils of the party's fight, and return the scene that follows."""
    progress, battle = stage.progress, stage.progress.battle
    assert battle
    effect = battle.effect
    assert effect.fight
    ours = {(f.player, f.character): f for f in fight.fighters.values() if f.player and not f.is_extra}
    took_part = []
    for hero, fighter in stage.seats():
        if (fought := ours.get((hero.owner, hero.character))) and not (hero.left or hero.away):
            took_part.append(fighter.id)
            # A stored character that left early has been written back, and may have changed since.
            if hero.character is None or fought in fight.present():
                hero.sheet = fought.sheet
            hero.sheet.orders.pop("away", None)
    stage.regather()
    result = _result(fight, list(ours.values()))
    progress.battle, progress.fights = None, dict(Counter(progress.fights) + Counter([result]))
    progress.xp += max((fighter.earned for fighter in ours.values()), default=0)
    stage.events.append(events.Fought(result=result))
    care.see_to_the_fallen(
        stage, [stage.camp.fight.fighters[key] for key in took_part], mercy=effect.fight.mercy
    )
    for hero, fighter in stage.seats():
        if result == "won" and fighter.id in took_part and not fighter.is_dead:
            belongings.gather_missiles(stage, fighter, hero.quiver)
    if result == "won" and not effect.fight.mercy:
        _loot(stage, fight)
    scene = {"won": effect.won, "fled": effect.fled or effect.lost, "lost": effect.lost}[result]
    assert scene
    return scene


def _scales(system: AnySystem, tables: Tables[Any]) -> Scales:
    return shipped_scales(system) if tables is system.tables else Scales(system, tables)


def _extra(stage: Stage, like: str, name: str, side: str) -> Join:
    sheet = stage.tables.templates[like].sheet
    return Join(
        sheet=msgspec.to_builtins(sheet) | {"name": name},
        side=side,
        npc=side == targets.FOES,
        group=targets.plural(sheet.name),
        like=like,
    )


def _result(fight: Fight[Fighter], heroes: list[Fighter]) -> events.Result:
    """A fight that nobody won counts as fled, if any hero is left standing."""
    if fight.outcome and fight.outcome.winner == targets.PARTY:
        return "won"
    return "fled" if any(hero.gone == FLED or not hero.is_out for hero in heroes) else "lost"


def _loot(stage: Stage, fight: Fight[Fighter]) -> None:
    """Take the foes' coins, treasure and potions. Their arms are too heavy to carry on."""
    foes = spoils.beaten_by(fight, {targets.PARTY})
    found = sum((spoils.loot_of(stage.system, stage.tables, fight, foe) for foe in foes), Bundle())
    gained = Bundle(belongings.share_coins(stage, found.coins))
    for name, count in found.goods.items():
        if (ware := catalogue.called(stage.tables, name)) and ware.kind in _WORTH_CARRYING:
            gained += belongings.give(stage, name, count)
    belongings.report(stage, events.Gained(bundle=gained, how="loot"))
