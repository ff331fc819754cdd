"""The facts that every system reports. Wording them is narration's job."""

from msgspec import Struct

from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.fight.audience import Audience
from rules.fight.intents import Action
from rules.ground import Spot


class Event(Struct, kw_only=True, omit_defaults=True, tag_field="kind", gc=False):
    """Something that happened. `who` and `target` are fighters' ids. The fog hid an `unseen` one."""

    who: str = ""
    target: str = ""
    audience: Audience = Audience.PUBLIC
    unseen: bool = False


class Opened(Event, kw_only=True, tag="opened"):
    pass


class Joined(Event, kw_only=True, tag="joined"):
    """A mount that comes with its rider has that rider as its `target`."""


class Revealed(Event, kw_only=True, tag="revealed"):
    pass


class Sighted(Event, kw_only=True, tag="sighted"):
    """A foe that walls kept from the party's sight has come into it."""


class FightBegan(Event, kw_only=True, tag="fight-began"):
    pass


class RoundBegan(Event, kw_only=True, tag="round-began"):
    """The start of a round's story, or of the rest of it after a stop."""

    round: int
    resumed: bool = False


class Declared(Event, kw_only=True, tag="declared"):
    """The receipt for an action: `odds` is its exact chance, as things stand, to `goal`."""

    action: Action
    chance: Chance | None = None
    odds: float | None = None
    goal: str = "hit"
    notes: tuple[str, ...] = ()


class Kept(Event, kw_only=True, tag="kept"):
    """An action came out of turn, and waits for its turn. It `replaces` any that was waiting."""

    action: Action
    replaces: Action | None = None


class Lapsed(Event, kw_only=True, tag="lapsed"):
    """A kept action could not be done when its turn came."""

    reason: str


class AskedAgain(Event, kw_only=True, tag="asked-again"):
    """A person's kept action has lapsed, so the turn waits for them."""


class ActedFor(Event, kw_only=True, tag="acted-for"):
    """A GM gave a command for a player's fighter, or changed its standing `orders`."""

    orders: bool = False


class TakenOver(Event, kw_only=True, tag="taken-over"):
    """A hero that the bot or a GM ran is now `owner`'s."""

    owner: int


class StoodIn(Event, kw_only=True, tag="stood-in"):
    """The fighter of an absent `player` is now run by the `gm`, or else by the bot."""

    player: int
    gm: int | None = None


class Noted(Event, kw_only=True, tag="noted"):
    """A condition that the rules do not know is only a note, though it is spelt like those `near` it."""

    condition: str
    near: tuple[str, ...]


class OrderSet(Event, kw_only=True, tag="order-set"):
    order: str
    value: str


class Moved(Event, kw_only=True, tag="moved"):
    """A move toward or `away` from `target`, or to a spot, leaving `gap` feet to the target.

    It is made `by` "wing" or "steed", or else on foot.
    """

    feet: float
    pace: str = ""
    away: bool = False
    gap: float = 0
    by: str = ""


class Stopped(Event, kw_only=True, tag="stopped"):
    """A move ended early, in the reach of `target`."""


class DoorWorked(Event, kw_only=True, tag="door-worked"):
    door: int
    opened: bool


class Guarded(Event, kw_only=True, tag="guarded"):
    """A fighter stands guard over `target`, or else at a `place`."""

    place: Spot | None = None


class LeftPost(Event, kw_only=True, tag="left-post"):
    pass


class SteppedIn(Event, kw_only=True, tag="stepped-in"):
    """A guard takes an attack that was meant for `target`."""


class Dragged(Event, kw_only=True, tag="dragged"):
    """A fighter takes hold of the fallen `target`, or lets go."""

    let_go: bool = False


class Used(Event, kw_only=True, tag="used"):
    """An item is used on `target`, who may be its user. A `potion` is drunk."""

    item: str
    potion: bool = False


class Treated(Event, kw_only=True, tag="treated"):
    """First aid for `target` begins, perhaps with an `item`. The check follows."""

    item: str = ""


class HealingRolled(Event, kw_only=True, tag="healing-rolled"):
    """The dice of a potion, a spell or first aid. What they heal follows."""

    roll: Roll


class Readied(Event, kw_only=True, tag="readied"):
    """Outside a fight, a weapon or a shield is taken in hand, or armour is `worn`."""

    item: str
    worn: bool = False


class CalledRetreat(Event, kw_only=True, tag="called-retreat"):
    pass


class Mounted(Event, kw_only=True, tag="mounted"):
    """A fighter gets onto the mount that is `target`, or gets `off`."""

    off: bool = False


class Unseated(Event, kw_only=True, tag="unseated"):
    """A rider is thrown by the mount that is `target`, which has fallen or bolted."""


class Plummeted(Event, kw_only=True, tag="plummeted"):
    """One who was in the air can fly no longer."""


class Breathed(Event, kw_only=True, tag="breathed"):
    """A breath, aimed at `target`. What it does to each whom it catches follows."""

    element: str
    roll: Roll


class Endangered(Event, kw_only=True, tag="endangered"):
    """`who` meets a `danger`, such as poison or a breath. The roll to resist it follows."""

    danger: str


class BrokeFree(Event, kw_only=True, tag="broke-free"):
    danger: str


class Sickened(Event, kw_only=True, tag="sickened"):
    """Poison does its work for a round. The harm follows."""

    roll: Roll


class ConditionGained(Event, kw_only=True, tag="condition-gained"):
    """A `lasting` condition is on the sheet, and may end at the minute `until` of the campaign's clock."""

    condition: str
    rounds: int | None = None
    amount: int = 0
    lasting: bool = False
    until: int | None = None


class ConditionEnded(Event, kw_only=True, tag="condition-ended"):
    condition: str
    ran_out: bool = False


class WentOut(Event, kw_only=True, tag="went-out"):
    reason: str


class CameBack(Event, kw_only=True, tag="came-back"):
    pass


class HarmCame(Event, kw_only=True, tag="harm-came"):
    """A trap, a fall or the like comes to `amount` before any armour, its `roll` included."""

    amount: int
    roll: Roll | None = None
    damage_type: str = ""


class Awarded(Event, kw_only=True, tag="awarded"):
    """`xp` is what was earned, which a system may make less than what was awarded."""

    xp: int = 0
    coins: int = 0
    item: str = ""


class Rewritten(Event, kw_only=True, tag="rewritten"):
    pass


class FieldSet(Event, kw_only=True, tag="field-set"):
    field: str
    value: str


class StuntProposed(Event, kw_only=True, tag="stunt-proposed"):
    text: str


class MovedPast(Event, kw_only=True, tag="moved-past"):
    """The timer or the GM answered for someone who was absent."""


class Undone(Event, kw_only=True, tag="undone"):
    reroll: bool = False


class Paused(Event, kw_only=True, tag="paused"):
    reason: str


class FightEnded(Event, kw_only=True, tag="fight-ended"):
    pass
