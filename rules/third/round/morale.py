"""House: a group that has taken losses makes one Spirit Roll!, and holds or breaks as a whole."""

from rules import tactics
from rules.fight import field
from rules.fight.conditions import FEARLESS
from rules.third import events, roll, stats
from rules.third.combat import action_ratings
from rules.third.state import Fighter, Scene


def check(scene: Scene, side: str) -> None:
    """Roll for a side's nerve, if its losses call for that. It never breaks while a Boss of its stands."""
    fight, tables = scene.fight, scene.tables
    if not fight.terms.house_tactics or not tactics.group_breaks(
        fight, side, fight.losses_borne.get(side, 0)
    ):
        return
    band = [fighter for fighter in fight.standing() if fighter.side == side and fight.takes_turns(fighter)]
    fearful = [fighter for fighter in band if _can_break(scene, fighter)]
    if not fearful or any(tables.ranks[fighter.sheet.rank].luck for fighter in band):
        return
    losses = fight.losses_borne[side] = tactics.losses(fight, side)
    actions = {fighter.id: action_ratings.action(scene, fighter, "check", "spirit") for fighter in fearful}
    leader = max(actions, key=lambda key: actions[key].total)
    throw = roll.throw(tables.value, scene.dice, "morale", actions[leader])
    rating = tables.value.morale_challenge * losses // (losses + len(band))
    held = throw.result > rating
    scene.emit(events.NerveTested(who=leader, throw=throw, rating=rating, held=held))
    if not held:
        for fighter in fearful:
            fighter.fleeing, fighter.broke, fighter.guarding = True, fight.round, None


def gives_up(scene: Scene, fighter: Fighter) -> bool:
    """Return whether one who broke has nowhere to run, or has run for long enough without getting away."""
    if not fighter.broke:
        return False
    cornered = not field.has_way_out(scene)
    return cornered or scene.fight.round >= fighter.broke + scene.tables.value.rout_rounds


def _can_break(scene: Scene, fighter: Fighter) -> bool:
    fearless = FEARLESS in fighter.conditions or stats.from_abilities(fighter.sheet, scene.tables, "fearless")
    return not (fearless or fighter.broke)
