import json

import pytest
from msgspec.structs import replace

from bot.campaigns import files as campaign_files
from bot.model.campaign import Campaign, CampaignSettings
from bot.model.character import Character
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.tables import homebrew


def written(system, tables, sheets):
    campaign = Campaign(1, 1, "Ford", system, tables, CampaignSettings(turn_seconds=60, secret=False))
    party = [Character(n, 2**62 + 1, 1, system, tables, sheet) for n, sheet in enumerate(sheets)]
    return campaign_files.write(campaign_files.contents_of(campaign, 90, party))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_campaign_with_every_row_as_homebrew_reads_back_to_the_same_bytes(system):
    own = {
        table: {
            key: replace(row, homebrew=True, house=()) for key, row in getattr(system.tables, table).items()
        }
        for table in homebrew.row_types(system)
    }
    sheets = [template.sheet for template in system.tables.characters.values()]
    content = written(system, homebrew.laid_over(system, own), sheets)

    file = campaign_files.read(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))

    assert written(file.system, file.tables(), [member.sheet for member in file.members]) == content
    assert {member.owner_id for member in file.members} == {2**62 + 1}


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        (lambda body: body["settings"].update(system="chess"), "no game called “chess”"),
        (lambda body: body["settings"]["customs"].update(turn_seconds=1), "at settings.customs.turn_seconds"),
        (lambda body: body.update(homebrew={"wands": {}}), "no table called “wands”"),
        (lambda body: body.update(homebrew={"weapons": {"club": {}}}), "In weapons, row “club”: .* name"),
        (lambda body: body["characters"][0].update(owner="9" * 19), "Character 1, owner"),
        (lambda body: body["characters"][0]["sheet"].update(coins=-1), "Character 1: .* at coins"),
        (lambda body: body["characters"][0]["sheet"].update(armour="fog"), r"Character 1 \(Dwarf\), armour"),
        (lambda body: body["characters"].append(body["characters"][0]), "2 characters called “dwarf”"),
        (lambda body: body.update(characters=body["characters"] * 2001), "2,000 characters"),
    ],
)
def test_a_bad_file_is_refused_with_where_and_why(edit, refusal):
    mml = SYSTEMS["mml"]
    document = json.loads(written(mml, mml.tables, [mml.tables.characters["dwarf"].sheet]))
    edit(document["body"])

    with pytest.raises(Refusal, match=refusal):
        campaign_files.read(json.dumps(document).encode())


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (b'{"format": 1, "kind": "campaign", "bo', "not a whole campaign file"),
        (b'{"format": 1, "kind": "character", "body": {}}', "a “character” document"),
        (b'{"format": 99, "kind": "campaign", "body": {}}', "Update Lanista"),
    ],
)
def test_another_kind_of_file_is_refused(content, refusal):
    with pytest.raises(Refusal, match=refusal):
        campaign_files.read(content)
