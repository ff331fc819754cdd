"""Fog of war: what the players' side has seen of a map, and which foes are out of its sight now.

It changes only what people are told and may name. The dice and the bot's choices do not depend on it.
"""

import math
from itertools import pairwise
from string import digits

from rules.fight import events, field
from rules.fight.audience import Audience
from rules.fight.events import Event
from rules.fight.secrecy.seen import Seen
from rules.fight.state import Fight, Fighter
from rules.fight.system import AnyScene
from rules.fight.targets import PARTY
from rules.ground import Spot, distance
from rules.ground.route import along
from rules.ground.squares import SQUARE

_SHORT_OF_A_DOOR = 0.5


def party_sides(fight: Fight[Fighter]) -> set[str]:
    """Return the sides whose sight the players share. A fight with no player is watched from the party's."""
    sides = {fighter.side for fighter in fight.fighters.values() if fighter.is_players}
    if sides or not fight.round:
        return sides
    return {PARTY if PARTY in fight.sides else fight.sides[0]}


def trail_in_sight(scene: AnyScene, fighter: Fighter) -> tuple[Spot, ...]:
    """Return the end of a fighter's last move, as far back as the party can see all of it."""
    fight = scene.fight
    sides = party_sides(fight)
    if fight.seen is None or fighter.side in sides:
        return fighter.trail
    eyes = [f.at for f in fight.standing() if f.side in sides and not f.hidden]
    sight, shown = field.survey(scene).sight, list(fighter.trail[-1:])
    for end, start in pairwise(reversed(fighter.trail)):
        steps = math.ceil(distance(start, end) / SQUARE)
        for spot in (along(end, start, (step + 1) / steps) for step in range(steps)):
            if not any(sight(eye, spot) for eye in eyes):
                return tuple(reversed(shown))
            shown.append(spot)
    return fighter.trail


class Lookout:
    """Keeps a scene's fog up to date. It looks again only when someone has moved, or a door has."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._state: object = None
        self._looked_from = set[tuple[Spot, tuple[int, ...]]]()
        self._sides = set[str]()

    def screen(self, event: Event) -> None:
        """Keep an event that is about to be reported from the players, if it is out of their sight."""
        fighters = self._scene.fight.fighters
        self.look(newcomer=event.who if isinstance(event, events.Joined) else "")
        who, target = fighters.get(event.who), fighters.get(event.target)
        if who and who.unseen and getattr(event, "side", None) == who.side:
            # The event is about a whole side, so any member who is in view can stand for it.
            standing = self._scene.fight.standing()
            who = next((f for f in standing if f.side == who.side and not (f.unseen or f.hidden)), who)
            event.who = who.id
        if isinstance(event, events.Moved):
            if target and target.unseen and not (who and who.unseen):
                event.target, event.gap, event.away, target = "", 0, False, None
        elif who and who.unseen and target and target.side in self._sides:
            self._show(who)  # Whoever attacks is seen.
        if (who and who.unseen) or (target and target.unseen):
            event.audience, event.unseen = Audience.GM, True

    def look(self, newcomer: str = "") -> None:
        """Add what the party sees now to what it has seen, and announce the foes that come into sight."""
        fight = self._scene.fight
        fighters = fight.fighters.values()
        state = fight.doors, fight.round, [(f.at, f.side, f.owner, f.down, f.gone) for f in fighters]
        if state == self._state:
            return
        self._state, self._sides = state, party_sides(fight)
        eyes = [f.at for f in fight.standing() if f.side in self._sides and not f.hidden]
        self._chart(eyes)
        sight = field.survey(self._scene).sight
        for fighter in fighters:
            in_sight = fighter.side in self._sides or any(sight(eye, fighter.at) for eye in eyes)
            if fighter.id == newcomer:
                # That a scenario has its foes is no secret, but only where they are.
                fighter.unseen, fighter.met = not in_sight, not (in_sight or fighter.npc or fighter.hidden)
                if in_sight:
                    _take_first_number(fight, fighter)
            elif in_sight and fighter.unseen:
                self._show(fighter)
            elif eyes and not (in_sight or fighter.unseen or fighter.is_out):
                fighter.met, fighter.unseen = not fighter.is_stranger, True

    def _show(self, fighter: Fighter) -> None:
        if fighter.is_stranger:
            _take_first_number(self._scene.fight, fighter)
        fighter.unseen, fighter.trail = False, ()
        if not (fighter.hidden or fighter.gone) and (self._scene.fight.round or fighter.npc):
            self._scene.events.append(events.Sighted(who=fighter.id))

    def _chart(self, eyes: list[Spot]) -> None:
        fight, survey, plan = self._scene.fight, field.survey(self._scene), field.chart(self._scene)
        fresh = [eye for eye in eyes if (eye, fight.doors) not in self._looked_from]
        self._looked_from.update((eye, fight.doors) for eye in fresh)
        seen = fight.seen or Seen()
        fight.seen = seen.plus(survey.newly_visible(fresh, seen.squares)) if fresh else seen
        doors = plan.doors if plan else ()
        for number in {*fight.doors} ^ {*fight.doors_seen}:
            middle = along(doors[number].start, doors[number].end, 0.5)
            if any(survey.sight(eye, _short_of(middle, eye)) for eye in eyes):
                fight.doors_seen = tuple(sorted({*fight.doors_seen} ^ {number}))


def _take_first_number(fight: Fight[Fighter], fighter: Fighter) -> None:
    """Swap names with the first of its kind that nobody has seen, lest “Orc 5” tell of four more."""
    if fighter.hidden or not fighter.npc or fighter.character is not None:
        return
    kind = fighter.name.rstrip(digits).rstrip()
    strangers = (f for f in fight.present() if f.unseen and not f.met and f.character is None)
    kin = [f for f in strangers if f.name.rstrip(digits).rstrip() == kind]
    first = min([fighter, *kin], key=lambda f: (len(f.name), f.name))
    fighter.name, first.name = first.name, fighter.name


def _short_of(spot: Spot, eye: Spot) -> Spot:
    return along(spot, eye, _SHORT_OF_A_DOOR / max(distance(spot, eye), _SHORT_OF_A_DOOR))
