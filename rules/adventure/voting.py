"""The choices that a party has, and its vote among them."""

from collections import Counter

from rules.adventure import events
from rules.adventure.intents import CloseVote, Vote
from rules.adventure.script import Choice
from rules.adventure.stage import Stage
from rules.refusal import Refusal

MOVED_ON = "The story has moved on. Use the newest message, or /adventure status."


def is_asking(stage: Stage) -> bool:
    """Return whether the party stands before a scene's choices."""
    progress = stage.progress
    return bool(progress.scene) and not (progress.battle or progress.ending)


def open_choices(stage: Stage) -> dict[int, Choice]:
    """Return the choices that the party can make, by their places in the scene."""
    choices = stage.scene.choices if stage.progress.scene else ()
    return {number: choice for number, choice in enumerate(choices) if _is_open(stage, number)}


def _is_open(stage: Stage, number: int) -> bool:
    if not is_asking(stage) or _key(stage, number) in stage.progress.taken:
        return False
    return 0 <= number < len(stage.scene.choices) and stage.holds(stage.scene.choices[number].when)


def voters(stage: Stage) -> list[int]:
    return [fighter.owner for fighter in stage.party() if fighter.owner]


def counted(stage: Stage) -> dict[int, int]:
    """Return the votes that still stand: a voter may have left, and a purchase may have closed a choice."""
    if not (votes := stage.progress.votes):
        return {}
    present = voters(stage)
    still_open = {choice for choice in set(votes.values()) if _is_open(stage, choice)}
    return {by: choice for by, choice in votes.items() if by in present and choice in still_open}


def all_have_voted(stage: Stage) -> bool:
    awaited = len(voters(stage))
    return 0 < awaited <= len(stage.progress.votes) and len(counted(stage)) == awaited


def half_have_voted(stage: Stage) -> bool:
    votes = counted(stage)
    return bool(votes) and len(voters(stage)) <= 2 * len(votes)


def cast(stage: Stage, vote: Vote) -> None:
    _check_step(stage, vote.step)
    stage.played_by(vote.by)
    if not _is_open(stage, vote.choice):
        raise Refusal("The party can no longer do that. Choose again.")
    stage.progress.votes[vote.by] = vote.choice


def check_closing(stage: Stage, closing: CloseVote) -> None:
    _check_step(stage, closing.step)
    if not counted(stage):
        raise Refusal("Nobody has voted yet.")
    if closing.by is not None and closing.by not in counted(stage):
        raise Refusal("Only someone who has voted can close the vote. Vote first.")
    if closing.by is not None and not half_have_voted(stage):
        raise Refusal("The vote can be closed once half of the party has voted.")


def decide(stage: Stage) -> Choice:
    """End the vote, and return the choice that won it. Dice break a tie."""
    tally = Counter(counted(stage).values())
    most = max(tally.values())
    leading = sorted(number for number, votes in tally.items() if votes == most)
    number = stage.pick("tie", leading)
    choice = stage.scene.choices[number]
    if choice.once:
        stage.progress.taken.append(_key(stage, number))
    stage.progress.votes = {}
    stage.events.append(
        events.Chose(label=choice.label, votes=most, cast=tally.total(), tie=len(leading) > 1)
    )
    return choice


def _key(stage: Stage, number: int) -> str:
    return f"{stage.progress.scene}/{number}"


def _check_step(stage: Stage, step: int) -> None:
    if step != stage.progress.step or stage.progress.battle:
        raise Refusal(MOVED_ON)
