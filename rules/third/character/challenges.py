"""Challenges, Active and Static, and the Saving Rolls made against them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules import names
from rules.chance import Chance
from rules.fight.events import Event
from rules.fight.intents import Check
from rules.goods import pack
from rules.refusal import Refusal
from rules.third import events, how, roll
from rules.third.body import luck
from rules.third.combat import action_ratings
from rules.third.sheet import ATTRIBUTES
from rules.third.state import Fighter, Scene
from rules.third.tables import Tables, Values, names_of

_SAVE = "-save"


def subjects(tables: Tables) -> dict[str, str]:
    """Return what can be rolled: an Attribute, a Saving Roll! with one, or a Proficiency."""
    attributes = {key: key.capitalize() for key in ATTRIBUTES}
    saves = {key + _SAVE: f"{name} Saving Roll!" for key, name in attributes.items()}
    skills_first = sorted(tables.proficiencies, key=lambda key: not tables.proficiencies[key].skill)
    return attributes | saves | names_of(tables.proficiencies, skills_first)


def difficulties(tables: Tables) -> dict[str, str]:
    rows = tables.challenges.items()
    active = {key: f"{row.name}: Challenge {row.rating}" for key, row in rows}
    return active | {f"static {key}": f"Static {row.name.lower()}: SC {row.rating}" for key, row in rows}


class _Attempt(NamedTuple):
    """A Roll! that has yet to be made, against a Challenge if it has a `rating`."""

    what: str
    action: Chance
    saving: bool
    lucky: bool
    rating: int | None
    static: bool

    def odds(self, value: Values) -> float | None:
        if self.rating is None:
            return None
        if self.static:
            return roll.odds_to_beat(value, self.action.total, margin=self.rating)
        return roll.odds_to_beat(value, self.action.total, self.rating)


def check(scene: Scene, fighter: Fighter, intent: Check) -> None:
    """Make a Roll! from the sheet. It overcomes a Challenge only if it is greater."""
    value, attempt = scene.tables.value, _attempt(scene, fighter, intent)
    roll.check_own_dice(value, intent.dice, attempt.action)
    throw, rating = roll.throw(value, scene.dice.led_by(intent.dice), "check", attempt.action), attempt.rating
    event = events.Challenged(
        who=fighter.id, what=attempt.what, throw=throw, saving=attempt.saving, rating=rating
    )
    if rating is not None:
        event.active = (
            None if attempt.static else roll.throw(value, scene.dice, "challenge", Chance.of(rating))
        )
        event.odds = attempt.odds(value) or 0.0
        event.overcome = throw.result > (event.active.result if event.active else rating)
    scene.emit(event)
    luck.spend(scene, fighter, luck=attempt.lucky)


def odds(scene: Scene, fighter: Fighter, intent: Check) -> float | None:
    return _attempt(scene, fighter, intent).odds(scene.tables.value)


def passed(reported: Iterable[Event]) -> bool | None:
    rolls = (event for event in reported if isinstance(event, events.Challenged))
    return next((event.overcome for event in rolls if event.rating is not None), None)


def _attempt(scene: Scene, fighter: Fighter, intent: Check) -> _Attempt:
    tables = scene.tables
    if fighter.is_dead:
        raise Refusal(f"{fighter.name} is Dead, and makes no Roll!. If that is a mistake, lower the Hits.")
    subject = names.pick(intent.what, subjects(tables), "Attribute, Saving Roll! or Proficiency")
    what, way = subject.removesuffix(_SAVE), how.read(intent.how, how.CHALLENGE)
    needs = [] if what in ATTRIBUTES else [subject]
    attribute = tables.proficiencies[subject].attribute if needs else what
    lucky = luck.is_used(scene, fighter, "check", way)
    gear = pack.help_with(tables, fighter.sheet, subject)
    action = action_ratings.action(
        scene,
        fighter,
        "check",
        attribute,
        needs,
        gear=gear,
        edges=way.edges,
        luck=lucky,
        modifier=intent.modifier,
    )
    rating, static = _challenge(tables, intent.difficulty) if intent.difficulty else (None, False)
    saving = subject != what or "save" in way.words
    return _Attempt(what, action, saving, lucky, rating, static or "static" in way.words)


def _challenge(tables: Tables, typed: str) -> tuple[int, bool]:
    """Read "12", "AC 12", "SC 12" or "static hard", and return the rating and whether it is Static."""
    words = re.findall(r"-?[0-9]+|[^\W\d_]+", typed.casefold().replace("−", "-"))
    static = bool({"static", "sc"}.intersection(words))
    rest = " ".join(word for word in words if word not in ("static", "sc", "active", "ac", "challenge"))
    if re.fullmatch(r"[0-9]{1,3}", rest) and int(rest) <= roll.HIGHEST_ACTION:
        return int(rest), static
    if not rest or re.fullmatch(r"[-0-9 ]+", rest):
        raise Refusal(
            f"A Challenge has one rating from 0 to {roll.HIGHEST_ACTION}. Write 12, or SC 12 if Static."
        )
    return tables.challenges[names.pick(rest, names_of(tables.challenges), "Challenge")].rating, static
