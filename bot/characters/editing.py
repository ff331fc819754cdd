"""What an edit makes of a sheet as it now stands, which may be long after the edit was asked for."""

from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.edit import AddItem, Changes, Edit, FromFile, SetField
from rules.refusal import Refusal
from rules.sheets import fields, items, paths
from rules.sheets.sheet import Sheet

_PLAYERS_OWN = ("notes", "portrait", "orders")


def sheet_after(character: Character, edit: Edit) -> Sheet:
    """Return the checked sheet that an edit gives, or refuse."""
    system, tables, sheet = character.system, character.tables, character.sheet
    match edit:
        case SetField():
            return fields.assign(system, tables, sheet, edit.field, edit.value)
        case AddItem():
            return items.added(system, tables, sheet, edit.item, edit.count)
        case FromFile():
            return fields.unflatten(system, tables, _merged(character, edit), sheet)


def changes_to(character: Character, edit: Edit) -> Changes:
    return fields.differences(character.sheet, sheet_after(character, edit))


def new_sheet(campaign: Campaign, edit: Edit) -> Sheet:
    assert isinstance(edit, FromFile)
    return fields.unflatten(campaign.system, campaign.tables, edit.rows)


def from_blank(sheet: Sheet) -> Changes:
    """Return all that a new sheet has which a blank one has not."""
    return fields.differences(type(sheet)(name=sheet.name), sheet)


def needs_judging(edit: Edit, changes: Changes) -> bool:
    """Return whether an edit does more than use things up, or change a player's own words and orders."""
    if isinstance(edit, AddItem):
        return edit.count > 0
    return any(path.partition(".")[0] not in _PLAYERS_OWN for path in changes)


def _merged(character: Character, file: FromFile) -> dict[str, str]:
    """Return the file's text for the fields that it changes, and the sheet's for the rest."""
    now = fields.known_rows(character.sheet)
    if stale := [path for path, old in file.replaces.items() if now.get(path) != old]:
        raise Refusal(
            f"{character.name}’s {paths.echo(stale[0])} has changed since the file was imported. "
            "It must be imported again."
        )
    sources = {path: file.rows if path in file.replaces else now for path in file.rows | now}
    return {path: source[path] for path, source in sources.items() if path in source}
