import pytest

from bot.runtime import worker_process, workers


@pytest.fixture(autouse=True)
def no_processes(monkeypatch):
    """Starting a process takes longer than any of these tests."""
    monkeypatch.setattr(workers, "_ask_a_process", worker_process.answer)
