"""How a party's votes become a choice."""

import pytest

from rules.adventure import events
from rules.adventure.intents import CloseVote, Depart, Vote
from rules.refusal import Refusal
from tests.support.adventures import Walk, story
from tests.support.dice import scripted

FORK = story(
    """{ label = "A", then = { go = "a" } }, { label = "B", then = { go = "b" } },
    { label = "Bribe", when = "coins > 99999", then = { go = "c" } },
    { label = "Knock", once = true, then = {} }"""
)


def voted(players, *choices):
    walk = Walk(FORK, heroes=["fighter"] * players)
    for player, choice in enumerate(choices, 1):
        walk.do(Vote(player, 1, choice))
    return walk


def test_the_last_vote_closes_it_and_the_most_votes_win():
    assert voted(3, 1, 0).scene == "gate"

    walk = voted(3, 1, 0, 1)

    assert walk.scene == "b"
    assert events.Chose(label="B", votes=2, cast=3) in walk.events


def test_a_vote_can_be_changed_and_counts_once():
    walk = voted(2, 0)
    walk.do(Vote(1, 1, 1))

    assert (walk.scene, walk.progress.votes) == ("gate", {1: 1})


@pytest.mark.parametrize(("face", "scene"), [(1, "a"), (2, "b")])
def test_dice_break_a_tie(face, scene):
    walk = voted(2, 1)
    walk.dice = scripted(tie=[face])
    walk.do(Vote(2, 1, 0))

    assert walk.scene == scene
    assert events.Chose(label=scene.upper(), votes=1, cast=2, tie=True) in walk.events


def test_a_voter_can_close_it_once_half_have_voted():
    with pytest.raises(Refusal, match="once half"):
        voted(4, 1).do(CloseVote(1, by=1))
    with pytest.raises(Refusal, match="Vote first"):
        voted(4, 1, 1).do(CloseVote(1, by=3))

    walk = voted(4, 1, 1)
    walk.do(CloseVote(1, by=2))

    assert walk.scene == "b"


def test_the_timer_needs_only_one_vote():
    with pytest.raises(Refusal, match="Nobody has voted"):
        voted(4).do(CloseVote(1))

    walk = voted(4, 1)
    walk.do(CloseVote(1))

    assert walk.scene == "b"


def test_one_who_leaves_is_neither_awaited_nor_counted():
    walk = voted(3, 0, 1)
    walk.do(Depart(1))
    walk.do(Depart(3))

    assert walk.scene == "b"


@pytest.mark.parametrize(
    ("vote", "cause"),
    [(Vote(1, 0, 0), "moved on"), (Vote(9, 1, 0), "no living character"), (Vote(1, 1, 2), "no longer")],
)
def test_an_old_button_a_stranger_and_a_shut_choice_are_refused(vote, cause):
    with pytest.raises(Refusal, match=cause):
        voted(2).do(vote)


def test_a_choice_that_is_taken_once_goes():
    walk = voted(1)

    assert walk.labels == ["A", "B", "Knock"]
    assert walk.pick("Knock").labels == ["A", "B"]
