"""What `run`, `doctor` and `backup` say when something is set wrongly."""

import asyncio
import socket

import pytest

from bot.settings import sqlite_url


@pytest.mark.parametrize(
    ("arguments", "environment", "advice"),
    [
        ([], {"DISCORD_TOKEN": ""}, "Reset Token"),
        ([], {"DISCORD_TOKEN": "“pasted.with.quotes”"}, "Reset Token"),
        ([], {"LANISTA_DATABASE_URL": "lanista.db"}, "Write LANISTA_DATABASE_URL as"),
        ([], {"LANISTA_METRICS_PORT": "yes"}, "from 1 to 65535"),
        (["--shard-ids", "0"], {}, "needs --shard-count"),
        (["--shard-count", "2", "--shard-ids", "1,2"], {}, "from 0 to 1"),
    ],
)
def test_run_says_what_to_mend(lanista, monkeypatch, arguments, environment, advice):
    monkeypatch.setattr("discord.Client.start", None)
    monkeypatch.setattr("discord.utils.setup_logging", lambda: None)
    assert advice in lanista("run", *arguments, fails=True, **environment)


def test_doctor_passes_a_new_database_and_makes_no_file(lanista, tmp_path):
    assert "will be set up" in lanista("doctor")
    assert list(tmp_path.iterdir()) == []


async def test_doctor_counts_what_is_stored(table, lanista):
    await table.slash(table.ann, "fight")
    report = await asyncio.to_thread(lanista, "doctor")
    assert "can be written" in report
    assert "Live fights: 1." in report


def test_doctor_reports_every_fault_and_no_secret(lanista):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/lanista"
        report = lanista("doctor", fails=True, DISCORD_TOKEN="client-secret", LANISTA_DATABASE_URL=url)
    assert "not a bot token" in report
    assert "The database is unreachable" in report
    assert "hunter2" not in report
    assert "client-secret" not in report


def test_doctor_finds_a_damaged_file(lanista, tmp_path):
    (tmp_path / "junk.db").write_text("Not a database. " * 100)
    assert "damaged" in lanista("doctor", fails=True, LANISTA_DATABASE_URL=sqlite_url(tmp_path / "junk.db"))


def test_the_settings_come_from_a_dot_env_file_too(lanista, tmp_path):
    (tmp_path / ".env").write_text("LANISTA_METRICS_PORT=9464\n")
    (tmp_path / ".env").chmod(0o644)
    report = lanista("doctor")
    assert "127.0.0.1, port 9464" in report
    assert "chmod 600" in report


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["saved.db"], "no database at"),
        (["taken.db"], "add --replace"),
        (["live.db", "--replace"], "onto itself"),
        (["nowhere/saved.db"], "Cannot write in nowhere"),
    ],
)
def test_a_backup_that_cannot_be_made_leaves_nothing_behind(lanista, tmp_path, arguments, advice):
    (tmp_path / "taken.db").touch()
    url = sqlite_url(tmp_path / "live.db")
    assert advice in lanista("backup", *arguments, fails=True, LANISTA_DATABASE_URL=url)
    assert [file.name for file in tmp_path.iterdir()] == ["taken.db"]
