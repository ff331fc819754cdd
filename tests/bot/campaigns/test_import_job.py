from bot.campaigns import files
from bot.campaigns.import_job import propose
from bot.campaigns.imports import ImportResult
from bot.model.campaign import Campaign
from bot.narration.campaign.files import imported
from rules.mml import SYSTEM as MML


def test_a_column_like_no_known_one_is_skipped_and_named():
    campaign = Campaign(1, 1, "Ford", MML, MML.tables)
    current = files.write(files.contents_of(campaign, 0, []))

    proposal = propose(current, "weapons.csv", b"id,Remarks,attack,condition\nhand-axe,my own,41,rusty")

    assert [difference.fields for difference in proposal.differences] == [{"attack": ("40", "41")}]
    message = imported(ImportResult(campaign, proposal.differences, False, proposal.skipped), 1)
    assert "weapons has no column “Remarks” or “condition”. I skipped" in message.content
