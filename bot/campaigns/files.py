"""A whole campaign as a JSON file, and back. Its channels and GM role stay with its server."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from bot.campaigns.moving import checks
from bot.campaigns.moving.cargo import Documents, require_at_most
from bot.campaigns.moving.manifest import CARRIED
from bot.characters.manager import MOST_PER_OWNER
from bot.files import json_files
from bot.model.campaign import LONGEST_NAME, Campaign, CampaignSettings
from bot.model.character import Character, folded
from bot.model.npc import MOST_NPCS, Npc, NpcCopy, Profile
from bot.model.party import MOST_MEMBERS, PartyCopy
from rules import names
from rules.fight.system import AnySystem
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sheets import fields, paths
from rules.sheets.sheet import Sheet
from rules.tables import Row, Tables, homebrew
from rules.tables.homebrew import Homebrew

MOST_BYTES = 8 * 1024 * 1024
MOST_CHARACTERS = 2000

NO_PARTY = PartyCopy()

_KIND = "campaign"

T = TypeVar("T")


class FileSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME, pattern=r"\S")]
    system: str
    customs: CampaignSettings = CampaignSettings()
    clock_minutes: Annotated[int, Meta(ge=0, le=10**15)] = 0


class Member(NamedTuple):
    """`in_party` is its place in the order of joining, from 1, or else 0."""

    owner_id: int
    sheet: Sheet
    active: bool
    in_party: int = 0

    @property
    def key(self) -> tuple[int, str]:
        return self.owner_id, folded(self.sheet.name)


class Contents(NamedTuple):
    """`cargo` has the sections of the manifest. A file that is silent on something leaves it as it is."""

    settings: FileSettings
    homebrew: Homebrew
    members: list[Member]
    npcs: Sequence[NpcCopy] | None = None
    party: PartyCopy | None = None
    cargo: Mapping[str, Documents] = {}

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.settings.system]

    @property
    def is_blank(self) -> bool:
        return (
            self.settings.customs == CampaignSettings()
            and self.party in (None, NO_PARTY)
            and not any(self.cargo.values())
            and not (self.homebrew or self.members or self.npcs or self.settings.clock_minutes)
        )

    def tables(self) -> Tables[Any]:
        return homebrew.laid_over(self.system, self.homebrew)

    def campaign(self) -> Campaign:
        """Return a campaign with these settings and tables, on no server."""
        return Campaign(0, 0, self.settings.name, self.system, self.tables(), self.settings.customs)


class _Member(Struct, kw_only=True, forbid_unknown_fields=True):
    # Text, since an editor that reads JSON numbers as floats would round an id.
    owner: Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,18}$")]
    active: bool = False
    in_party: bool | Annotated[int, Meta(ge=0)] | msgspec.UnsetType = msgspec.UNSET
    sheet: Any


class _Npc(Struct, kw_only=True, forbid_unknown_fields=True):
    met: bool = False
    profile: Profile = Profile()
    sheet: Any


class _File(Struct, kw_only=True, forbid_unknown_fields=True):
    settings: FileSettings
    homebrew: Mapping[str, Mapping[str, Any]] = {}
    characters: list[_Member] = []
    npcs: list[_Npc] | msgspec.UnsetType = msgspec.UNSET
    party: PartyCopy | msgspec.UnsetType = msgspec.UNSET
    kept: Mapping[str, Any] | msgspec.UnsetType = msgspec.UNSET


def file_name(campaign: Campaign, part: int = 1, parts: int = 1) -> str:
    which = f"-part-{part}-of-{parts}" if parts > 1 else ""
    return f"{names.slug(campaign.name) or _KIND}{which}.json"


def contents_of(
    campaign: Campaign,
    minutes: int,
    characters: Sequence[Character],
    npcs: Sequence[Npc] = (),
    party: PartyCopy | None = None,
    members: Sequence[int] = (),
) -> Contents:
    playing = [character for character in characters if character.system is campaign.system]
    active: dict[int, Character] = {}
    for character in sorted(playing, key=lambda character: -character.chosen):
        active.setdefault(character.owner_id, character)
    joined = sorted((c.id for c in playing if c.id in members), key=members.index)
    places = {key: place for place, key in enumerate(joined, 1)}
    return Contents(
        FileSettings(
            name=campaign.name, system=campaign.system.id, customs=campaign.customs, clock_minutes=minutes
        ),
        homebrew.own_rows(campaign.system, campaign.tables),
        [Member(c.owner_id, c.sheet, active[c.owner_id] is c, places.get(c.id, 0)) for c in playing],
        [NpcCopy(n.character.sheet, n.profile, n.met) for n in npcs if n.character.system is campaign.system],
        party,
    )


def write(contents: Contents) -> bytes:
    members = [
        _Member(owner=str(m.owner_id), active=m.active, in_party=m.in_party or msgspec.UNSET, sheet=m.sheet)
        for m in contents.members
    ]
    file = _File(settings=contents.settings, homebrew=contents.homebrew, characters=members)
    if contents.npcs is not None:
        file.npcs = [_Npc(met=npc.met, profile=npc.profile, sheet=npc.sheet) for npc in contents.npcs]
    if contents.party is not None:
        file.party = contents.party
    file.kept = contents.cargo or msgspec.UNSET
    return json_files.write(_KIND, file)


def load(content: bytes) -> Contents:
    """Return what a file holds, if it has the right shape. One that a person sent needs `read`."""
    file = json_files.read(_KIND, content, _File)
    file.settings.system = names.pick_word(file.settings.system, SYSTEMS, "game")
    system = SYSTEMS[file.settings.system]
    return Contents(
        file.settings,
        {table: _rows(system, table, rows) for table, rows in file.homebrew.items()},
        [_member(system, place, member) for place, member in enumerate(file.characters, 1)],
        None if file.npcs is msgspec.UNSET else [_npc(system, *npc) for npc in enumerate(file.npcs, 1)],
        file.party or None,
        {section: _documents(section, given) for section, given in (file.kept or {}).items()},
    )


def read(content: bytes) -> Contents:
    """Return what a file holds, or refuse it if play could not use it."""
    contents = load(content)
    contents.settings.name = names.clean(contents.settings.name)
    system = contents.system
    _check_party(contents.members)
    _check_npcs(contents.npcs or ())
    checks.prisoners((contents.party or NO_PARTY).prisoners)
    homebrew.check_size(contents.homebrew.values())
    own = {
        table: {key: _checked_row(system, table, key, row) for key, row in rows.items()}
        for table, rows in contents.homebrew.items()
    }
    tables = homebrew.checked(system, own)
    for place, member in enumerate(contents.members, 1):
        _check_sheet(system, tables, f"Character {place}", member.sheet)
    for place, npc in enumerate(contents.npcs or (), 1):
        _check_sheet(system, tables, f"NPC {place}", npc.sheet, npc.profile.portrait)
    for section, documents in contents.cargo.items():
        with json_files.located(f"In {section}"):
            CARRIED[section].check(documents)
    return contents._replace(homebrew=own)


def _check_sheet(
    system: AnySystem, tables: Tables[Any], where: str, sheet: Sheet, portrait: str = ""
) -> None:
    try:
        fields.unflatten(system, tables, paths.flatten(sheet))
        system.check_sheet(tables, sheet)
        fields.check_portrait(portrait)
    except Refusal as refusal:
        raise Refusal(f"{where} ({sheet.name}), {refusal}") from None


def _rows(system: AnySystem, table: str, rows: Mapping[str, Any]) -> dict[str, Row]:
    shapes = homebrew.row_types(system)
    if table not in shapes:
        raise Refusal(
            f"{system.name} has no table called “{paths.echo(table)}”. It has {names.listed(shapes)}."
        )
    return {
        key: json_files.convert(row, shapes[table], f"In {table}, row “{paths.echo(key)}”")
        for key, row in rows.items()
    }


def _checked_row(system: AnySystem, table: str, key: str, row: Row) -> Row:
    """Check a row as if it came from a spreadsheet. One that passes as it is keeps its very bytes."""
    brewed = homebrew.own_row(system, table, key, homebrew.cells(system, table, row))
    return row if row == brewed else brewed


def _member(system: AnySystem, place: int, member: _Member) -> Member:
    if int(member.owner) >= 2**63:
        raise Refusal(f"Character {place}, owner: {member.owner} is not a Discord user's id.")
    return Member(
        int(member.owner),
        json_files.convert(member.sheet, system.sheet_type, f"Character {place}"),
        member.active,
        int(member.in_party or 0),
    )


def _npc(system: AnySystem, place: int, npc: _Npc) -> NpcCopy:
    return NpcCopy(json_files.convert(npc.sheet, system.sheet_type, f"NPC {place}"), npc.profile, npc.met)


def _documents(section: str, given: object) -> Documents:
    if section not in CARRIED:
        raise Refusal(
            f"That file keeps “{paths.echo(section)}”, and I know only {names.listed(CARRIED)}. "
            "Take that out, or update Lanista."
        )
    with json_files.located(f"In {section}"):
        return CARRIED[section].load(given)


def _check_party(members: list[Member]) -> None:
    if len(members) > MOST_CHARACTERS:
        raise Refusal(f"A campaign's file can hold {MOST_CHARACTERS:,} characters. Leave some out.")
    if sum(bool(member.in_party) for member in members) > MOST_MEMBERS:
        raise Refusal(f"A party can have at most {MOST_MEMBERS} members. Take in_party off some characters.")
    for (_, name), count in Counter(member.key for member in members).items():
        if count > 1:
            raise Refusal(f"One owner has {count} characters called “{name}”. Rename all but one.")
    for owner_id, count in Counter(member.owner_id for member in members).items():
        if count > MOST_PER_OWNER:
            raise Refusal(
                f"Owner {owner_id} has {count} characters, and the most is {MOST_PER_OWNER}. Leave some out."
            )


def _check_npcs(npcs: Sequence[NpcCopy]) -> None:
    require_at_most(MOST_NPCS, len(npcs), "NPCs")
    for name, count in Counter(npc.key for npc in npcs).items():
        if count > 1:
            raise Refusal(f"{count} NPCs are called “{name}”. Rename all but one.")
