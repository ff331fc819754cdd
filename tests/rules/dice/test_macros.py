import pytest

from rules.dice import DiceError
from rules.dice.macros import expand

MACROS = {
    "sword": "1d8+3",
    "Sword of Ré": "2d8 # burning",
    "bless": "d4",
    "stats": "6#4d6k3",
    "hit": "d20+5>=15 to hit",
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("SWORD", "1d8+3 # sword"),
        ("sword+2", "1d8+3+2 # sword"),
        ("sword*2", "(1d8+3)*2 # sword"),
        ("sword x2", "(1d8+3) x2 # sword"),
        ("20 - sword", "20 - (1d8+3) # sword"),
        ("sword of ré + bless", "2d8 + d4 # burning, bless"),
        ("sword at the orc - bless him", "1d8+3 at the orc - bless him"),
        ("d6[x+bless]+bless", "d6[x+bless]+d4 # bless"),
        ("3#sword", "3#1d8+3 # sword"),
        ("2 sword", "2#1d8+3 # sword"),
        ("sword times 2", "(1d8+3) times 2 # sword"),
        ("sword*1.5", "(1d8+3)*1.5 # sword"),
        ("stats+1", "6#4d6k3+1 # stats"),
        ("hit+bless adv", "d20+5+d4 adv>=15 # to hit, bless"),
        ("hit+d6!", "(d20+5+d6!)>=15 # to hit"),
        ("bless>=3", "(d4)>=3 # bless"),
        ("hit*sword", "(d20+5>=15)*(1d8+3) # to hit, sword"),
    ],
)
def test_a_macro_is_written_out(typed, meant):
    assert expand(typed, MACROS) == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("swrod+2", "Try “sword\\+2”"),
        ("2 swrod", "Try “2 sword”"),
        ("2 arrows", "no macro called “arrows”"),
        ("2#stats", "repeats already"),
        ("sword at orc +2", "lost in the comment"),
    ],
)
def test_a_slip_with_a_macro_is_explained(typed, advice):
    with pytest.raises(DiceError, match=advice):
        expand(typed, MACROS)


def test_a_long_macro_loses_its_comment_and_never_a_term():
    long = "1+" * 149 + "1"
    assert expand("long", {"long": long}).strip() == long
    with pytest.raises(DiceError, match="300 characters"):
        expand("long+1", {"long": long})
