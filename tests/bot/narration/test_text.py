import pytest

from bot.narration.text import clip, length, pages, plain


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("`a` ||b|| [c](d)", r"\`a\` \|\|b\|\| \[c\](d)"),
        ("<@1> <t:0>", r"\<@1> \<t:0>"),
        ("# 1. big", r"\# 1. big"),
        ("1. first", r"1\. first"),
        ("Warrior-Wizard", "Warrior-Wizard"),
    ],
)
def test_users_text_stays_text(typed, shown):
    assert plain(typed) == shown


def test_clipping_counts_utf16_units_and_splits_no_character():
    assert clip("🎲" * 10, 6) == "🎲🎲…"


def test_pages_keep_every_line_within_the_limit():
    lines = [f"line {number}" for number in range(100)]
    texts = pages(lines, 50)
    assert "\n".join(texts).split("\n") == lines
    assert max(map(length, texts)) <= 50
