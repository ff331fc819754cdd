import msgspec
import pytest

from bot.encounters import steps
from rules.fight.fingerprint import THESE_RULES
from tests.support.frozen import every_frozen_game
from tests.support.table import file_in


@pytest.fixture
def replay(lanista, tmp_path):
    def replay(record, fails=False):
        (tmp_path / "record.json").write_bytes(msgspec.json.encode(record))
        return lanista("replay", "record.json", fails=fails)

    return replay


async def record_of_the_fight(table):
    await table.slash(table.ann, "encounter end")
    return msgspec.json.decode(await file_in(await table.ann.click(table.last, label="Record")))


@every_frozen_game
@pytest.mark.parametrize(
    "otherwise",
    [{"events": []}, {"commands": [{"intent": {"kind": "unheard-of"}}]}],
    ids=["other-events", "unknown-command"],
)
def test_a_record_that_names_no_rules_has_its_seal_checked_and_is_never_called_false(
    replay, folder, otherwise
):
    record = msgspec.json.decode((folder / "record.json").read_bytes())
    record["body"]["steps"][1] |= otherwise

    said = replay(record)
    assert "you need the release that made them: their rules are ee263f7" in said
    assert said.split()[-1] == record["body"]["seal"]

    record["body"]["terms"]["seed"] = "0"
    assert "not the one behind the seal" in replay(record, fails=True)


async def test_a_record_names_its_rules_and_under_those_a_changed_step_is_false(table, replay):
    await table.slash(table.ann, "fight")
    record = await record_of_the_fight(table)
    assert record["body"]["rules"] == [THESE_RULES]
    assert "Another release" not in replay(record)

    record["body"]["steps"][0]["events"] = []
    assert "Step 1 cannot be right" in replay(record, fails=True)


async def test_a_fight_that_spans_an_upgrade_counts_as_other_rules(table, replay, monkeypatch):
    with monkeypatch.context() as before_the_upgrade:
        before_the_upgrade.setattr(steps, "THESE_RULES", "older")
        await table.slash(table.ann, "fight")
    record = await record_of_the_fight(table)
    assert "Another release made it" in replay(record)

    record["body"]["steps"][0]["events"] = []
    assert f"their rules are older and {THESE_RULES}" in replay(record)
