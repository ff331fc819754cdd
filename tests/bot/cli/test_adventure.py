"""`lanista adventure`, on the example in the manual."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import app
from rules.adventure.files import reading
from tests.support.adventures import Walk, faults_of, scripts_to_every_scene

PAGE = (Path(__file__).parents[3] / "docs" / "writing-adventures.md").read_text("utf-8")
TOLL, YARD = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def run(tmp_path):
    def run(verb, text, *options):
        (tmp_path / "toll.toml").write_bytes(text.encode())
        return CliRunner().invoke(app, ["adventure", verb, str(tmp_path / "toll.toml"), *options])

    return run


def test_the_manuals_example_can_be_played_to_every_scene_and_on_its_own_map():
    toll = reading.read(TOLL.replace('ground = "bridge"', 'ground = "yard"') + YARD)

    assert faults_of(toll) == []
    assert scripts_to_every_scene(toll).keys() == toll.scenes.keys()
    assert "Nobody is minding the bridge" in Walk(toll).pick("Tell her").text
    assert "could have stayed dry" in Walk(toll).pick("Wade", passing=False).text


def test_check_passes_it_as_windows_saves_it(run):
    result = run("check", "\ufeff" + TOLL.replace("\n", "\r\n"))

    assert (result.exit_code, result.output) == (
        0,
        "The Toll has no faults. Scenes: 3, of which endings: 2.\n",
    )


@pytest.mark.parametrize("verb", ["check", "simulate"])
def test_all_faults_are_listed(run, verb):
    result = run(verb, TOLL.replace('lost = "long-way"', 'lost = "longway"').replace('"goblin"', '"gobblin"'))

    assert result.exit_code == 1
    link, foe, unreachable = result.stderr.splitlines()
    assert link.startswith("Scene “bridge”, choice “Cut the chain”: There is no scene called “longway”.")
    assert "“gobblin”" in foe
    assert unreachable.startswith("Scene “long-way”: It cannot be reached")


def test_a_missing_file_is_named():
    result = CliRunner().invoke(app, ["adventure", "check", "nowhere.toml"])

    assert result.exit_code == 1
    assert "cannot read nowhere.toml" in result.stderr


def test_simulate_gives_endings_deaths_and_length(run):
    output = run("simulate", TOLL, "--plays", "5", "--players", "2").output

    assert output.splitlines()[1:] == [
        "Endings: 100% good",
        "  100%  village (good)",
        "Deaths: 0 of 10 heroes (0.0%)",
        "Fights: none",
        "Length of a play: 1.0 choices, and 0.0 fights of 0.0 rounds each",
        "Never seen: long-way",
    ]


def test_random_buttons_find_the_fight_and_a_seed_repeats(run):
    first, second = (run("simulate", TOLL, "--plays", "8", "--buttons", "random").output for _ in range(2))

    assert first == second
    assert re.search(r"Fights: \d+%", first)


def test_a_party_that_goes_round_for_ever_is_reported(run):
    text = TOLL.replace("[[scenes", '[[scenes.bridge.choices]]\nlabel = "Wait"\nthen = {}\n[[scenes', 1)

    assert "still going round at bridge" in run("simulate", text, "--plays", "1").output


def test_a_delve_is_simulated_in_the_game_that_is_asked_for(run):
    result = CliRunner().invoke(app, ["adventure", "simulate", "delve", "--game", "third", "--plays", "2"])

    assert result.output.startswith("Delves in third: 2 played")
    assert "of 2 heroes" in result.output
    assert "Leave out --game" in run("simulate", TOLL, "--game", "osr").stderr
