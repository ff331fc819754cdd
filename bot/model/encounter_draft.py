"""An encounter that a GM has prepared, to be opened later."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.fight.intents import Join, Set
from rules.fight.roster import MOST_FIGHTERS

MOST_DRAFTS = 100
MOST_EFFECTS = 20
LONGEST_NAME = 60


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A condition, tag or modifier that a fighter is given as the encounter opens.

    `condition` is the name under which the fighter then has it.
    """

    change: Set
    quiet: bool = False
    condition: str = ""


class DraftFighter(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One fighter of a draft. If it is `run_by_gm`, whoever opens the encounter controls it.

    One of the campaign's NPCs has its name in `npc`, and no sheet: it joins as it then is.
    """

    join: Join
    npc: str = ""
    run_by_gm: bool = False
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)] = ()

    @property
    def name(self) -> str:
        return self.npc or str(self.join.sheet.get("name", ""))


class EncounterDraft(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """`system` is the id of its game, and `ground` that of its map. It names no person or channel."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    system: str
    ground: str = ""
    fighters: Annotated[tuple[DraftFighter, ...], Meta(max_length=MOST_FIGHTERS)] = ()


class OpenDraft(Struct, frozen=True):
    """The id of the draft that a GM is working on. It is kept under that GM's id, until they save."""

    draft: str
