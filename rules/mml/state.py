"""What an MML fight remembers between one answer and the next."""

from typing import Literal

from msgspec import Struct, field

from rules import scene, state
from rules.intents import Action
from rules.mml.sheet import Sheet
from rules.mml.stats import Stats
from rules.mml.tables import Tables
from rules.targets import Course

SECOND_ACTION = "second-action"
RETARGET = "retarget"


class Turn(Struct, omit_defaults=True):
    """One fighter's round: what it declared, and how far it has got.

    `rolled` is the initiative die with the weapon's total, and `total` adds the modifiers of the
    moment. `pace` is how the fighter is moving, `feet` how far it has gone.
    """

    action: Action | None = None
    last_action: Action | None = None
    course: Course | None = None
    pace: str = ""
    feet: float = 0
    rolled: int = 0
    total: int = 0
    changes: int = 0
    actions_taken: int = 0
    defences: int = 0
    observing: bool = False
    resting: bool = False


class Stamina(Struct, omit_defaults=True):
    """Rounds of fighting and of unbroken rest, and the count of the former at the next Fitness check."""

    fought: int = 0
    rested: int = 0
    next_check: int = 0


class Fighter(state.Fighter, kw_only=True):
    """`pain` holds, for each part with a Major wound, the last round in which it distracts."""

    sheet: Sheet
    stats: Stats
    turn: Turn = field(default_factory=Turn)
    stamina: Stamina = field(default_factory=Stamina)
    last_pace: str = ""
    pain: dict[str, int] = field(default_factory=dict)
    struck_at: list[str] = field(default_factory=list)


class Fight(state.Fight[Fighter], kw_only=True):
    """While a round runs, `queue` holds those who may still act in it."""

    phase: Literal["between", "declaring", "running"] = "between"
    queue: list[str] = field(default_factory=list)


Scene = scene.Scene[Fight, Tables]
