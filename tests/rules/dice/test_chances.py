from collections import Counter
from fractions import Fraction

import pytest

from rules.dice import DiceError, evaluate, odds
from rules.dice.odds_summary import summarise


class OutOfFaces(Exception):
    pass


def by_trying_every_face(text, longest):
    """Return the chance of each total among the rolls of up to `longest` dice, and the chance of the rest."""
    chances, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()

        def draw(sides, left=iter(faces)):  # noqa: B008
            if face := next(left, None):
                return face
            raise OutOfFaces(sides)

        try:
            chances[evaluate(text, draw)] += chance
        except OutOfFaces as short:
            (sides,) = short.args
            if len(faces) < longest:
                waiting += [((*faces, face + 1), chance / sides) for face in range(sides)]
    return dict(chances), 1 - chances.total()


@pytest.mark.parametrize(
    "text",
    [
        "3d4-d6*2",
        "(d6-3)/-d4",
        "3dFkh2",
        "4d4dh1dl1",
        "3d5kl1",
        "3d4kh0+0d6",
        "3d3ro<3kh2",
        "2d6ro1ro4mi3",
        "3d6ma4mi2dl1",
        "4d4t3f1",
        "4d4kl3cs2",
        "d20+2>=d6*3 dis",
    ],
)
def test_odds_are_those_of_rolling_every_face(text):
    assert (odds(text).distribution, 0) == by_trying_every_face(text, 6)


@pytest.mark.parametrize("text", ["2d3!", "2d3rr1", "2d3!kh2", "2d3!dl1", "2d3e1kl1", "d3r1!t2"])
def test_odds_of_dice_that_go_on_are_those_of_rolling_every_face(text):
    tried, untried = by_trying_every_face(text, 12)
    exact = odds(text).distribution
    assert untried < 0.005
    assert all(
        -1e-8 < exact.get(total, 0) - tried.get(total, 0) < untried + 1e-8 for total in {*exact, *tried}
    )


@pytest.mark.parametrize(
    ("text", "lowest", "highest", "mean"),
    [
        ("60d100", 60, 6000, 3030),
        ("1000d6", 1000, 6000, 3500),
        ("3#2d8+1", 3, 17, 10),
        ("2d1000kh1", 1, 1000, Fraction(1001 * 3999, 6000)),
        ("d8rr<5", 5, 8, Fraction(13, 2)),
        ("d100<=35", 0, 1, Fraction(35, 100)),
    ],
)
def test_range_and_mean(text, lowest, highest, mean):
    found = odds(text)
    assert (found.min, found.max, found.mean, found.depth) == (lowest, highest, mean, 0)


def test_explosions_are_cut_where_under_a_billionth_is_left():
    found = odds("d10!")
    assert found.depth in (8, 9)
    assert 10 not in found.distribution
    assert sum(found.distribution.values()) == 1
    assert found.mean == pytest.approx(55 / 9, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("900d100", "steps"),
        ("60d100kh30", "steps"),
        ("d5000*d10+d5000", "steps"),
        ("d1000000", "different totals"),
        ("3d500kh2", "200 faces"),
        ("d100!>1", "explode past"),
        ("d6/(d4-2)", "come to 0"),
    ],
)
def test_odds_that_cannot_be_given_are_refused_by_name(text, limit):
    with pytest.raises(DiceError, match=limit):
        odds(text)


def test_the_outlook_of_a_test_describes_the_total_tested():
    figures = summarise("2d6+1>=10")
    assert (figures.success, figures.mean, figures.lowest, figures.highest) == (Fraction(10, 36), 8, 3, 13)
    assert figures.percentiles == {5: 4, 25: 6, 50: 8, 75: 10, 95: 12}
    assert [bar.low for bar in figures.bars if bar.passing] == [10, 11, 12, 13]


def test_the_outlook_of_dice_against_dice_describes_the_margin():
    figures = summarise("d6>d6")
    assert (figures.success, figures.is_margin, figures.lowest) == (Fraction(15, 36), True, -5)


@pytest.mark.parametrize("text", ["7", "d100", "30d20", "3d6*100", "d6!", "d20*d20", "d1000<=333"])
def test_a_few_bars_hold_nearly_all_the_chance(text):
    bars = summarise(text).bars
    assert len(bars) <= 100
    assert sum(bar.chance for bar in bars) == pytest.approx(1, abs=0.001)
