"""Hold what a file brings to the limits that the commands keep to."""

import re
from collections.abc import Collection, Sequence

import msgspec

from bot.characters import edits
from bot.files import json_files
from bot.model.edit import LoggedEdit, WaitingEdit
from bot.model.encounter_draft import DraftFighter, EncounterDraft
from bot.model.journal import LONGEST_NOTE, Advanced, Died, Fought, JournalEntry, Looted
from bot.model.own_adventure import OwnAdventure, id_of
from bot.model.party import LedgerLine
from rules import names
from rules.adventure.files import reading
from rules.fight.ending.spoils import Prisoner
from rules.fight.system import AnySystem
from rules.goods import Bundle
from rules.random_tables import table as tables
from rules.random_tables.formats.building import require_few_enough, totals
from rules.random_tables.rolling import require_no_loop
from rules.random_tables.table import RandomTable
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sheets import fields, paths
from rules.sheets.downtime import Downtime

_BUTTON_ID = re.compile(r"[0-9a-z-]{1,40}")
_CHARACTER_ID = re.compile(r"[0-9]{1,19}")
_LARGEST = 10**15
_FARTHEST = 10**6


def draft(prepared: EncounterDraft) -> None:
    """A fighter whom the tables no longer allow may stay: the draft says so when it is opened."""
    if prepared.system not in SYSTEMS:
        raise Refusal(f"Its system must be {names.listed(SYSTEMS, 'or')}.")
    _plain_name(prepared.name, names.clean(prepared.name))
    _texts(prepared.ground)
    for place, fighter in enumerate(prepared.fighters, 1):
        with json_files.located(f"fighter {place}"):
            _fighter(SYSTEMS[prepared.system], fighter)


def _fighter(system: AnySystem, fighter: DraftFighter) -> None:
    join, changes = fighter.join, [effect.change for effect in fighter.effects]
    if join.owner is not None or join.stand_in:
        raise Refusal("A draft names no players. Take its owner or stand_in out.")
    if not all(abs(feet) <= _FARTHEST for feet in join.at or ()):
        raise Refusal("Its position is off any map.")
    if any(change.until is not None for change in changes):
        raise Refusal("An effect in a draft cannot end by the clock. Give it rounds.")
    _texts(fighter.npc, join.side, join.group, join.like, ", ".join(join.tags))
    _texts(*(text for change in changes for text in (change.field, change.value)))
    _counts(*(change.rounds or 0 for change in changes))
    if not fighter.npc:
        sheet = json_files.convert(join.sheet, system.sheet_type, "its sheet")
        paths.build(system.sheet_type, paths.flatten(sheet))
        fields.check_portrait(sheet.portrait)


def random_table(table: RandomTable) -> None:
    _plain_name(table.name, tables.table_name(table.name))
    require_few_enough(len(table.rows))
    _texts(table.dice)
    _texts(table.about, *(row.text for row in table.rows), most=tables.LONGEST_TEXT)
    for number, row in enumerate(table.rows, 1):
        if row.low > row.high or not names.visible(row.text):
            raise Refusal(f"Row {number} needs its lowest roll, then its highest, and a result.")
    least, most = totals(table.dice)
    if not any(row.low <= most and row.high >= least for row in table.rows):
        raise Refusal(f"{table.dice} reaches no row at all.")


def random_tables(shelved: Collection[RandomTable]) -> None:
    by_id = {tables.id_of(table.name): table for table in shelved}
    if len(by_id) < len(shelved):
        raise Refusal("Two of them have the same name. Rename one.")
    require_no_loop(by_id)


def adventure(own: OwnAdventure) -> None:
    """Its links and names are checked when it is started, against the tables as they then are."""
    _plain_name(own.name, reading.read(own.text).name)


def adventures(shelved: Collection[OwnAdventure]) -> None:
    if len({id_of(own.name) for own in shelved}) < len(shelved):
        raise Refusal("Two of them have the same name. Rename one.")


def downtime(stretch: Downtime) -> None:
    _counts(stretch.start, *stretch.spent.values())
    if not all(map(_CHARACTER_ID.fullmatch, stretch.spent)):
        raise Refusal("It must name characters by number, as /campaign export does.")


def ledger_line(line: LedgerLine) -> None:
    _texts(line.reason)
    for transfer in line.transfers:
        _texts(transfer.giver.name, transfer.taker.name)
        _bundle(transfer.bundle)


def journal_entry(entry: JournalEntry) -> None:
    _texts(entry.text, most=LONGEST_NOTE)
    match entry.milestone:
        case None if not names.visible(entry.text):
            raise Refusal("That note is empty. Write something, or take it out.")
        case Fought(party, named, foes, _, rounds):
            if not party:
                raise Refusal("Name those of the party who fought.")
            _texts(*party, *named, *foes)
            _counts(rounds, *foes.values())
        case Died(name):
            _texts(name)
        case Looted(bundle):
            _bundle(bundle)
        case Advanced(name, gain):
            _texts(name, gain, most=LONGEST_NOTE)


def logged_edit(edit: LoggedEdit) -> None:
    if len(edit.changes) > edits.MOST_CHANGES_LOGGED:
        raise Refusal(f"The log keeps {edits.MOST_CHANGES_LOGGED} changes of an edit. Leave some out.")
    _texts(edit.name, *(text for change in edit.changes.values() for text in change))
    _texts(*edit.changes, most=2 * paths.LONGEST_TEXT)
    _counts(edit.more)


def waiting_edit(edit: WaitingEdit) -> None:
    """What it asks for is checked when a GM approves it."""
    _texts(edit.name)
    _button_id(edit.id)
    if edit.character is None and edit.how != "new":
        raise Refusal("It must name the character that it is for.")
    if len(msgspec.json.encode(edit.edit)) > edits.MOST_BYTES_WAITING:
        raise Refusal(f"An edit of over {edits.MOST_BYTES_WAITING // 1000} kB cannot wait for approval.")


def prisoners(held: Sequence[Prisoner]) -> None:
    for place, prisoner in enumerate(held, 1):
        with json_files.located(f"Prisoner {place}"):
            if not names.visible(prisoner.name):
                raise Refusal("Give it a name.")
            _texts(prisoner.name, prisoner.ally)
            _button_id(prisoner.id)
    if len({prisoner.id for prisoner in held}) < len(held):
        raise Refusal("Two prisoners have the same id. Change one.")


def _plain_name(name: str, tidied: str) -> None:
    if name != tidied:
        raise Refusal(f"Write its name as “{tidied}”.")


def _button_id(key: str) -> None:
    if not _BUTTON_ID.fullmatch(key):
        raise Refusal("Its id takes 1 to 40 small letters, digits or hyphens.")


def _bundle(bundle: Bundle) -> None:
    _texts(*bundle.goods)
    _counts(bundle.coins, *bundle.goods.values())


def _counts(*counts: int) -> None:
    for count in counts:
        if not 0 <= count <= _LARGEST:
            raise Refusal(f"{count:,} will not do. Give a number from 0 to {_LARGEST:,}.")


def _texts(*texts: str, most: int = paths.LONGEST_TEXT) -> None:
    for text in texts:
        if len(text) > most:
            raise Refusal(f"“{paths.echo(text)}” is over {most:,} characters. Shorten it.")
