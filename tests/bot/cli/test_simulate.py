import json

import pytest
from click.testing import CliRunner

from bot.cli.simulate import simulate


def run(line):
    return CliRunner().invoke(simulate, line)


def test_the_same_seed_gives_the_same_report_and_another_seed_another():
    first, again, other = (json.loads(run(f"arena --fights 12 --seed {n} --json").stdout) for n in (1, 1, 2))

    assert first == again
    assert first["rounds"] != other["rounds"]


def test_every_fight_is_counted_and_each_share_lies_in_its_interval():
    report = json.loads(run("arena --fights 12 --json --character 'gray elf' --foe mannish").stdout)

    sides = report["sides"].values()
    assert sum(side["wins"] for side in sides) + report["draws"]["count"] == 12
    assert all(side["interval"][0] <= side["share"] <= side["interval"][1] for side in sides)
    assert report["sides"]["East"]["fighters"] == ["Gray Elf"]
    assert "Mannish" in report["sides"]["West"]["fighters"][0]
    assert report["rounds"]["shortest"] <= report["rounds"]["mean"] <= report["rounds"]["longest"]


def test_the_table_has_wilsons_interval_even_for_one_fight():
    printed = run("arena --fights 1").stdout

    assert "20.7% to 100.0%" in printed
    assert "0.0% to 79.3%" in printed


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("nowhere", "There is no scenario called “nowhere”. Choose"),
        ("arena --foe qqq", "There is no character or foe called “qqq”."),
        ("arena --fights 0", "Give --fights a number from 1 to 1,000,000."),
    ],
)
def test_bad_input_gets_a_sentence(line, sentence):
    result = run(line)

    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(sentence)


def test_a_scenario_can_be_fought_on_a_map_against_counted_foes():
    line = "arena --fights 4 --json --foe '2 goblins'"
    on_map = json.loads(run(f"{line} --ground cave").stdout)

    assert on_map["sides"]["East"]["fighters"] == ["Goblin 1", "Goblin 2"]
    assert "no map called" in run(f"{line} --ground moon").output
