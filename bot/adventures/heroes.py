"""Keep a run's heroes and the campaign's stored characters the same."""

from copy import deepcopy
from functools import partial

from bot.model.adventure import Run
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.encounter import Encounter
from bot.store import characters
from bot.store.books import ledger
from bot.store.connection.database import Write
from rules.sheets import fields
from rules.sheets.sheet import Sheet, without_earnings
from rules.tables.memo import Memo

_FITS: Memo[bool] = Memo(256)


def character_ids(run: Run) -> list[int]:
    return [hero.character for hero in run.progress.heroes if hero.character and not hero.left]


def can_recall(run: Run) -> bool:
    """Return whether the last step left every hero with its character's very sheet."""
    return bool(run.state.revisions) and run.state.revisions.keys() == set(character_ids(run))


def recall(run: Run) -> dict[int, Character]:
    """Return the heroes' characters as the last step left them."""
    campaign, revisions = run.campaign, run.state.revisions
    found = {
        key: Character(key, hero.owner, campaign.id, run.system, campaign.tables, hero.sheet, revisions[key])
        for hero in run.progress.heroes
        if campaign and (key := hero.character) and not hero.left
    }
    update(run, found)
    return found


def update(run: Run, found: dict[int, Character], closing: Encounter | None = None) -> None:
    """Give the heroes the sheets of the characters that were `found`, after any fight that is `closing`."""
    for fighter in closing.fight.fighters.values() if closing else ():
        if closing and (c := found.get(fighter.character or 0)) and c.id in closing.claims:
            released = c.revision + (c.claimed_by is not None)
            found[c.id] = c._replace(sheet=fighter.sheet, revision=released, claimed_by=None)
    for hero in run.progress.heroes:
        if hero.character and not hero.left:
            if character := found.get(hero.character):
                # Only a fight's end changes a hero's own sheet, and not just its fighter's copy.
                hero.sheet = deepcopy(character.sheet) if closing else character.sheet
                hero.away = character.claimed_by not in (None, run.state.fight_id)
            hero.left = character is None or character.owner_id != hero.owner
        if run.campaign and not _fits(run.campaign, hero.sheet):
            # The rules cannot seat it, so a blank keeps its place until it is mended.
            hero.sheet, hero.away = run.system.sheet_type(name=hero.sheet.name), True


def write_back(campaign: Campaign, run: Run, stored: dict[int, Character], user_id: int) -> list[Write]:
    """Return the writes for the sheets that a step has changed, and note the revisions that they lead to."""
    writes, transfers, revisions = [], [], {}
    for hero in run.progress.heroes:
        character = stored.get(hero.character or 0)
        if character is None or hero.away or character.claimed_by:
            continue
        has_changed = hero.sheet != character.sheet
        if has_changed:
            writes.append(characters.replacing(character, hero.sheet))
            transfers += ledger.difference(character, character.sheet, hero.sheet)
        if not hero.left:
            revisions[character.id] = character.revision + has_changed
    run.state.revisions = revisions
    return writes + ledger.recording(campaign, user_id, "adventure", transfers)


def _fits(campaign: Campaign, sheet: Sheet) -> bool:
    check = partial(fields.fits, campaign.system, campaign.tables, sheet)
    return _FITS.of(campaign.tables, without_earnings(sheet), check)
