"""The one loop of an adventure, which play, tests and simulation share."""

from rules.adventure import battles, belongings, care, checks, effects, events, voting
from rules.adventure.intents import (
    Abandon,
    Buy,
    CloseVote,
    Depart,
    Enlist,
    FightOver,
    Intent,
    SellTreasure,
    SetOut,
    Tend,
    Vote,
)
from rules.adventure.stage import Stage
from rules.adventure.state import MOST_HEROES, Hero
from rules.fight.events import Event
from rules.fight.state import Fighter
from rules.refusal import Refusal
from rules.sheets import fields

ABANDONED = "abandoned"


def play(stage: Stage, intent: Intent) -> list[Event]:
    """Apply an intent to the stage's progress, in place, and return what happened.

    A new question, a fight or the ending raises `progress.step`. After a refusal, drop the progress.
    Use a new stage for each intent: its dice follow from the progress that it was made with.
    """
    progress = stage.progress
    if progress.ending:
        raise Refusal("This adventure is over. Start another with /adventure start.")
    _obey(stage, intent)
    if isinstance(intent, CloseVote) or voting.all_have_voted(stage):
        _follow_the_vote(stage)
    stage.keep()
    progress.throws += stage.dice.used
    return stage.events


def _obey(stage: Stage, intent: Intent) -> None:
    progress = stage.progress
    match intent:
        case Enlist():
            _enlist(stage, intent)
        case Depart():
            _depart(stage, intent.by)
        case SetOut():
            _set_out(stage, intent.by)
        case Vote():
            voting.cast(stage, intent)
        case CloseVote():
            voting.check_closing(stage, intent)
        case Buy():
            belongings.buy(stage, _at_leisure(stage, intent.by), intent.item)
        case SellTreasure():
            belongings.sell_treasure(stage, _at_leisure(stage, intent.by))
        case Tend():
            _tend(stage, intent.by)
        case FightOver():
            progress.step += 1
            _arrive(stage, battles.conclude(stage, intent.fight))
        case Abandon():
            if intent.fight:
                battles.conclude(stage, intent.fight)
            progress.step += 1
            progress.ending, progress.battle = ABANDONED, None


def check_room(stage: Stage, player: int) -> None:
    """Refuse a player who is in the party already, or for whom it has no room."""
    members = stage.members()
    if own := next((fighter for fighter in members if fighter.owner == player), None):
        raise Refusal(f"You are already here as {own.name}. To change, use /adventure leave first.")
    if len(members) >= MOST_HEROES:
        raise Refusal(f"An adventure takes up to {MOST_HEROES} players. Start another in a thread.")


def _enlist(stage: Stage, enlist: Enlist) -> None:
    progress = stage.progress
    check_room(stage, enlist.by)
    fields.check_fit(stage.system, stage.tables, enlist.sheet)
    for hero in progress.heroes:
        hero.left |= hero.owner == enlist.by  # The dead make way for their players' new characters.
    threat = battles.threat_of(stage.system, stage.tables, enlist.sheet)
    _forget_those_who_left(stage)
    progress.heroes.append(
        Hero(owner=enlist.by, sheet=enlist.sheet, threat=threat, character=enlist.character)
    )
    stage.regather()
    _, fighter = stage.seats()[-1]
    if fighter.is_dead:
        raise Refusal(f"{fighter.name} is dead. Join with another character.")
    stage.events.append(events.Enlisted(who=fighter.id))
    care.see_to_the_fallen(stage, [fighter])


def _depart(stage: Stage, player: int) -> None:
    own = [(hero, fighter) for hero, fighter in stage.seats() if hero.owner == player and not hero.left]
    if not own:
        raise Refusal("You are not in this adventure.")
    if (battle := stage.progress.battle) and battle.effect.fight and battle.effect.fight.mercy:
        care.see_to_the_fallen(stage, [f for _, f in own if f.name not in stage.progress.dead], mercy=True)
        stage.keep()
    for hero, _ in own:
        hero.left = True
    stage.events.append(events.Departed(who=own[-1][1].id))


def _set_out(stage: Stage, player: int) -> None:
    if stage.progress.scene:
        raise Refusal(voting.MOVED_ON)
    stage.played_by(player)
    _forget_those_who_left(stage)
    stage.progress.step += 1
    _arrive(stage, stage.adventure.start)


def _at_leisure(stage: Stage, player: int) -> Fighter:
    if stage.progress.battle or not stage.progress.scene:
        raise Refusal("This is not the time for that. See /adventure status.")
    return stage.played_by(player)


def _tend(stage: Stage, player: int) -> None:
    _at_leisure(stage, player)
    care.tend(stage)
    if not stage.events:
        raise Refusal("Nothing more can be done for these wounds here. They need a potion, a spell or rest.")


def _follow_the_vote(stage: Stage) -> None:
    progress, choice = stage.progress, voting.decide(stage)
    progress.step += 1
    passed, concerned = checks.roll(stage, choice.check) if choice.check else (True, [])
    last = effects.happen(stage, choice.then if passed else choice.otherwise, concerned)
    if last and last.fight and stage.party():
        progress.battle = battles.muster(stage, last)
    elif last or not stage.members():
        _arrive(stage, (last and (last.go or last.lost)) or progress.scene)
    else:
        again = stage.scene.again
        stage.events.append(events.Arrived(scene=progress.scene, text=(again,) if again else ()))


def _arrive(stage: Stage, key: str) -> None:
    """Go to a scene, or with nobody left alive, to the ending for that."""
    progress, fallen = stage.progress, stage.adventure.fallen
    if _all_are_dead(stage):
        progress.scene, progress.ending = fallen or progress.scene, "bad"
        if fallen:
            stage.events.append(events.Arrived(scene=fallen, text=stage.text(is_new=True)))
        return
    progress.scene, is_new = key, key not in progress.visited
    stage.events.append(events.Arrived(scene=key, text=stage.text(is_new=is_new)))
    progress.ending = stage.scene.ending
    if is_new:
        progress.visited.append(key)
        effects.happen(stage, stage.scene.enter)
        if _all_are_dead(stage):
            _arrive(stage, key)


def _all_are_dead(stage: Stage) -> bool:
    """A party that has only left can be joined again."""
    return not stage.members() and any(not hero.left for hero in stage.progress.heroes)


def _forget_those_who_left(stage: Stage) -> None:
    stage.progress.heroes = [hero for hero in stage.progress.heroes if not hero.left]
    stage.regather()
