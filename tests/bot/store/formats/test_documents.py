import pytest

from bot.store.formats import documents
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


@pytest.mark.parametrize(("body", "given"), [({}, "osr"), ({"system": "osr"}, "")])
def test_an_upgrader_can_learn_its_documents_game(monkeypatch, body, given):
    old = documents.pack("tally", body)
    monkeypatch.setitem(documents.UPGRADES, documents.FORMAT, lambda kind, body, game: game)
    monkeypatch.setattr(documents, "FORMAT", documents.FORMAT + 1)
    assert documents.unpack("tally", old, str, given) == "osr"


async def test_every_stored_document_of_a_game_is_upgraded_with_that_game(table, monkeypatch):
    await table.adopt("osr")
    await table.slash(table.ann, "character create", name="Pike", template="fighter")
    await table.muster(table.ann)
    games = {}

    def upgrade(kind, body, game):
        games.setdefault(kind, set()).add(game)
        return body

    monkeypatch.setitem(documents.UPGRADES, documents.FORMAT, upgrade)
    monkeypatch.setattr(documents, "FORMAT", documents.FORMAT + 1)
    await table.restart()
    await table.slash(table.gm, "encounter undo")
    await table.slash(table.ann, "character show")

    assert games == {kind: {"osr"} for kind in ("settings", "sheet", "tables", "setup", "fight", "entry")}
