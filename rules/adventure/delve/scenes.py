"""Write the scenes of a delve's rooms, and set them in the frame that all delves share."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from rules.adventure.delve import drawing
from rules.adventure.delve.casting import Cast
from rules.adventure.delve.doors import Doors, cleared, threshold
from rules.adventure.delve.floor_plan import Plan
from rules.adventure.delve.phrasing import Phrasing
from rules.adventure.delve.words import Theme
from rules.adventure.script import MOST_CHOICES, Aside, Choice, Effect, Fight, Scene
from rules.ground.squares import Grid

DUNGEON = "dungeon"

_MOST_FINDS = 11
_UNWARY = "noise < 2"
_PAID = ("home", "delivered", "kept")
_WON = {"lair": ("find", "blooded"), "bottom": ("prize", "lesson")}
_Surprised = Literal["", "party", "foes"]


class Writer:
    """`foes` are the kinds in each of the theme's bands."""

    def __init__(
        self, plan: Plan, cast: Cast, theme: Theme, phrasing: Phrasing, foes: dict[str, tuple[str, ...]]
    ) -> None:
        self._plan, self._cast, self._theme, self._phrasing, self._foes = plan, cast, theme, phrasing, foes
        self._frame, self._doors = phrasing.frame, Doors(plan, cast, phrasing)

    def maps(self) -> dict[str, str]:
        fought_in = {number: room.title for number, room in self._cast.rooms.items() if room.foes}
        grounds = {cleared(n): drawing.battleground(self._plan, n, title) for n, title in fought_in.items()}
        return {DUNGEON: drawing.written(self._plan.tiles), **grounds}

    def scenes(self, story: str) -> dict[str, Scene]:
        """Return every scene. `story` is what an imported dungeon says of itself."""
        scenes = {key: scene for key, scene in self._frame.scenes.items() if key != "doors"}
        scenes |= {key: replace(scenes[key], enter=tuple(self._payments())) for key in _PAID}
        scenes |= {"start": self._start(story), "gate": self._gate(), **self._doors.pages()}
        for number in self._plan.rooms:
            scenes[cleared(number)] = self._room(number)
            if self._cast.rooms[number].after:
                scenes[threshold(number)] = self._threshold(number)
        return scenes

    def _start(self, story: str) -> Scene:
        scene, ways, inside = self._frame.scenes["start"], self._frame.ways, cleared(self._plan.entrance)
        choices = (self._phrasing.choice(ways[way], [Effect(go=inside)]) for way in ("go-in", "haggle"))
        rumours = (Aside(when="", text=self._frame.lines["story"].format(story=story)),) if story else ()
        return replace(scene, also=(*rumours, *scene.also), choices=tuple(choices))

    def _sacks(self) -> dict[str, int]:
        """Return what the sack may be worth, by the condition on which it is."""
        return {f"sack = {finds}": finds * self._frame.figures.find for finds in range(1, _MOST_FINDS + 1)}

    def _payments(self) -> Iterator[Effect]:
        for when, coins in self._sacks().items():
            yield Effect(when=when, say=self._frame.lines["sold"], coins=coins)

    def _gate(self) -> Scene:
        bottom, ways, choice = self._cast.usual[-1], self._frame.ways, self._phrasing.choice
        through = [Effect(set="unlocked", go=threshold(bottom))]
        choices = (
            choice(ways["salve"], [Effect(set="salved")], when="hurt >= 10 and not salved"),
            choice(ways["unlock"], through, when="key"),
            choice(ways["force"], through, when="not key"),
            self._doors.retreat(bottom),
            self._phrasing.going_home(),
        )
        passage = self._plan.approach(bottom)
        at = Grid().name((passage.squares or (passage.inside,))[-1])
        scene, stake = self._frame.scenes["gate"], self._frame.lines["stake"]
        stakes = (Aside(when=when, text=stake.format(coins=coins)) for when, coins in self._sacks().items())
        return replace(scene, at=at, also=(*scene.also, *stakes), choices=choices)

    def _place(self, number: int, text: str) -> Scene:
        """Return a scene in a room, from which its passages can be seen."""
        plan, room = self._plan, self._plan.rooms[number]
        passages = [passage.squares for passage in room.passages.values() if not passage.secret]
        came_by = plan.way_in if room.parent is None else plan.approach(number).squares
        return Scene(
            title=self._cast.rooms[number].title,
            text=text,
            map=DUNGEON,
            at=Grid().name(room.middle),
            sees=drawing.blocks([*room.squares, *came_by, *(at for squares in passages for at in squares)]),
        )

    def _room(self, number: int) -> Scene:
        """Return a room with nothing left in the party's way."""
        room, note, frame = self._cast.rooms[number], self._plan.rooms[number].note, self._frame
        done, searched, choice = f"done-{number}", f"searched-{number}", self._phrasing.choice
        choices = [
            choice(way, [Effect(set=done)], when=f"not {done}" + (" and hurt" if "heal" in way.then else ""))
            for way in room.ways
            if not room.after
        ]
        if room.kind == "refuge":
            choices.insert(
                0, choice(frame.ways["provision"], [Effect(set=done)], when=f"not ({done} or hurt)")
            )
        if room.kind == "bottom":
            choices.append(Choice(label=frame.lines["carry-out"], then=Effect(go="out")))
        choices += self._doors.onward(number)
        asides = self._doors.signs(number)
        if room.kind == "lair" and (spent := self._phrasing.game.spent):
            when = f"({spent}) and not {done}"
            choices.insert(0, choice(frame.ways["recover"], [Effect(set=done)], when=when))
            asides.insert(0, Aside(when=when, text=frame.lines["spent"]))
        if note:
            choices.append(choice(frame.ways["search"], [Effect(set=searched)], when=f"not {searched}"))
            asides.insert(0, Aside(when=f"not {searched}", text=frame.lines["note"].format(note=note)))
        home = [] if room.kind == "bottom" else [self._phrasing.going_home()]
        found = self._phrasing.results(_WON.get(room.kind, ()))
        return replace(
            self._place(number, room.after or room.text),
            again=frame.lines["again"],
            also=tuple(asides),
            enter=(Effect(set=cleared(number)), *found),
            choices=(*choices[: MOST_CHOICES - 1], *home),
        )

    def _threshold(self, number: int) -> Scene:
        """Return a room whose trap or foes the party has yet to get past."""
        room, ways, choice = self._cast.rooms[number], self._frame.ways, self._phrasing.choice
        past, scene = [Effect(go=cleared(number))], self._place(number, room.text)
        if not room.foes:
            choices = [choice(way, past) for way in room.ways]
        else:
            fight = self._last_fight if room.kind == "bottom" else self._fight
            unwary = _UNWARY if room.kind == "bottom" else ""
            tricked = [Effect(deed=self._frame.lines["tricked"].format(room=room.title)), *past]
            choices = [
                Choice(label=room.attack, then=tuple(fight(number, ""))),
                *(choice(way, tricked, fight(number, "party"), unwary) for way in room.ways),
            ]
            if room.kind == "lair":
                choices.append(choice(ways["creep"], fight(number, "foes"), fight(number, "")))
                scene = replace(scene, also=(self._frame.asides["tricks"],))
        if room.kind == "bottom":
            scene = replace(scene, also=(self._frame.asides["ready"],))
            if self._cast.has("secret"):
                caught_out = self._last_fight(number, "foes")
                choices.insert(0, choice(ways["use-secret"], caught_out, when="secret"))
        return replace(scene, choices=(*choices, self._doors.retreat(number)))

    def _fight(self, number: int, surprised: _Surprised) -> Sequence[Effect]:
        return [self._battle(number, self._band(number, surprised))]

    def _last_fight(self, number: int, surprised: _Surprised) -> Sequence[Effect]:
        """Return the fight for each threat that the master can be, with a freed captive or without."""
        words, effects = self._theme.words, []
        helpers = (
            {"friend": {words["friend"]: self._phrasing.game.friend}} if self._cast.has("friend") else {}
        )
        for when, threat in self._phrasing.game.master.items():
            for freed, allies in (*helpers.items(), ("", {})):
                fight = replace(
                    self._band(number, surprised), threat=threat, leader=words["leader"], allies=allies
                )
                effects.append(
                    replace(self._battle(number, fight), when=" and ".join(filter(None, (when, freed))))
                )
        return effects

    def _band(self, number: int, surprised: _Surprised) -> Fight:
        room, threat = self._cast.rooms[number], self._frame.figures.lair
        return Fight(
            foes=self._foes[room.foes],
            threat=threat,
            ground=cleared(number),
            surprised=surprised,
            title=room.title,
            mercy=room.foes in self._theme.mercy,
        )

    def _battle(self, number: int, fight: Fight) -> Effect:
        return Effect(fight=fight, won=cleared(number), fled="fled", lost="beaten")
