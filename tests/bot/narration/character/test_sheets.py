import msgspec
import pytest

from bot.characters.drafts import Advancement
from bot.model.character import Character
from bot.narration.character import drafts, sheets
from rules.registry import SYSTEMS
from tests.support.limits import assert_within_limits

HEADING = {"id": 2**63 - 1, "user_id": 1, "campaign_id": 1, "system": "", "character_id": 2**62}
every_game = pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))


def characters_of(system):
    return [Character(2**62, 1, 1, system, system.tables, r.sheet) for r in system.tables.characters.values()]


@every_game
def test_every_template_has_a_sheet_of_one_page_and_a_way_to_advance(system):
    for character in characters_of(system):
        message = sheets.sheet(character)
        assert_within_limits(message)
        assert [button.label for button in message.controls] == ["Advance"]
        assert_within_limits(drafts.advancement(character, Advancement(**HEADING)))


def test_the_fullest_sheet_is_all_there_across_its_pages():
    plain = characters_of(SYSTEMS["mml"])[0]
    items = {f"{'*' * 60} no. {n};": 2 for n in range(500)}
    full = plain._replace(sheet=msgspec.structs.replace(plain.sheet, items=items, notes="😀" * 2000))

    leaves = [sheets.sheet(full)]
    while leaves[-1].controls[-1].label == "Next":
        leaves.append(sheets.sheet(full, page=len(leaves)))

    text = "".join(field.value for message in leaves for field in message.embeds[0].fields)
    assert (text.count(" no. "), text.count("😀")) == (500, 2000)
    differences = drafts.replacement(plain, full.sheet, key=1)
    assert b"no. 499;" in differences.attachments[0].content
    for message in [*leaves, differences]:
        assert_within_limits(message)
