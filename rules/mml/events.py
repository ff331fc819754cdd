"""What can happen in an MML fight."""

from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.fight.events import Event
from rules.mml.grades import Grade, Level


class InitiativeRolled(Event, kw_only=True, tag="initiative"):
    roll: Roll
    total: Chance


class ActionCameUp(Event, kw_only=True, tag="action"):
    count: int


class ActionLost(Event, kw_only=True, tag="action-lost"):
    reason: str


class ActionChanged(Event, kw_only=True, tag="action-changed"):
    delay: int


class AttributeChecked(Event, kw_only=True, tag="attribute"):
    attribute: str
    purpose: str
    roll: Roll
    chance: Chance
    passed: bool


class AttackRolled(Event, kw_only=True, tag="attack"):
    weapon: str
    roll: Roll
    chance: Chance
    grade: Grade
    keen: int = 0
    style: str = ""
    charging: bool = False


class DefenceRolled(Event, kw_only=True, tag="defence"):
    weapon: str
    shield: bool
    roll: Roll
    chance: Chance
    grade: Grade
    stopped: bool


class Undefended(Event, kw_only=True, tag="undefended"):
    reason: str


class PositionRolled(Event, kw_only=True, tag="position"):
    roll: Roll
    column: str
    position: str


class Struck(Event, kw_only=True, tag="struck"):
    """`damage`, less what a spell `absorbed`, met `apv` of `material`, and `through` got through."""

    position: str
    roll: Roll
    damage: int
    damage_type: str
    material: str
    apv: int
    through: int
    halved: bool = False
    absorbed: int = 0


class Wounded(Event, kw_only=True, tag="wounded"):
    """`amount` more damage brought a part to `damage` in all. `manner` is how it was dealt, if known."""

    part: str
    amount: int
    damage: int
    hit_points: int
    level: Level
    manner: str = ""


class Distracted(Event, kw_only=True, tag="distracted"):
    part: str
    rounds: int


class Dropped(Event, kw_only=True, tag="dropped"):
    item: str


class Equipped(Event, kw_only=True, tag="equipped"):
    weapon: str


class Waited(Event, kw_only=True, tag="waited"):
    """An action that rolls nothing: `doing` is stand, rest, observe, defend, brace or pass."""

    doing: str


class FatigueChanged(Event, kw_only=True, tag="fatigue"):
    cause: str
    levels: int


class Checked(Event, kw_only=True, tag="checked"):
    """A skill or attribute check that someone asked for."""

    what: str
    roll: Roll
    chance: Chance
    grade: Grade


class Practised(Event, kw_only=True, tag="practised"):
    """An attack on nobody. One that succeeds has a position and damage."""

    weapon: str
    roll: Roll
    chance: Chance
    grade: Grade
    position: str = ""
    damage: Roll | None = None
    damage_type: str = ""
    bonus: int = 0


class Harmed(Event, kw_only=True, tag="harmed"):
    """Damage from the GM. The `amount` is what is left after wards and armour have `stopped` some."""

    amount: int
    part: str
    position: str = ""
    stopped: int = 0


class Suffered(Event, kw_only=True, tag="suffered"):
    """Harm that no blow delivered. Of its `amount`, `through` got past wards and armour."""

    element: str
    amount: int
    through: int
    part: str
    position: str = ""


class Healed(Event, kw_only=True, tag="healed"):
    mended: dict[str, int]


class Recovered(Event, kw_only=True, tag="recovered"):
    """What a rest did: the points mended in each part, the levels of fatigue shed, the EP regained."""

    mended: dict[str, int]
    fatigue: int = 0
    ep: int = 0


class Aimed(Event, kw_only=True, tag="aimed"):
    actions: int
    bonus: int


class FocusLost(Event, kw_only=True, tag="focus-lost"):
    """The aim is lost, or else the progress of a `spell`."""

    spell: str = ""


class Reloaded(Event, kw_only=True, tag="reloaded"):
    weapon: str
    done: int
    needed: int


class DodgeRolled(Event, kw_only=True, tag="dodge"):
    ducked: bool
    roll: Roll
    chance: Chance
    grade: Grade
    stopped: bool


class Leapt(Event, kw_only=True, tag="leapt"):
    feet: float


class PushedBack(Event, kw_only=True, tag="pushed-back"):
    """A shove has driven `who` back a square."""


class SideBroke(Event, kw_only=True, tag="side-broke"):
    """The side of `who`, the steadiest of them, has failed its morale check."""


class StanceTaken(Event, kw_only=True, tag="stance"):
    style: str


class Improved(Event, kw_only=True, tag="skill-improved"):
    """A skill rose, for so much `practice`, `xp` and `days` of training."""

    skill: str
    before: int
    after: int
    practice: int
    xp: int
    days: int
