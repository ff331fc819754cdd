import pytest

from bot.store import documents
from rules.refusal import Refusal


def test_an_older_document_is_upgraded_as_it_is_read(monkeypatch):
    old = documents.pack("tally", {"n": 1})
    monkeypatch.setitem(documents.UPGRADES, documents.FORMAT, lambda kind, body: {kind: body["n"]})
    monkeypatch.setattr(documents, "FORMAT", documents.FORMAT + 1)
    assert documents.unpack("tally", old, dict[str, int]) == {"tally": 1}


def test_a_document_from_a_later_release_asks_for_an_update():
    with pytest.raises(Refusal, match="Update Lanista"):
        documents.unpack("tally", b'{"format": 99, "kind": "tally", "body": {}}', dict)


def test_a_document_of_another_kind_is_refused():
    with pytest.raises(Refusal, match="“fight” document"):
        documents.unpack("tally", documents.pack("fight", {}), dict)
