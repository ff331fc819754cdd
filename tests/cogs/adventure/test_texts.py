"""A file's text stays text, and the longest that it may have still fits a message."""

import json

import pytest

from bot.narration.text import length
from rules.adventure.script import MOST_CHOICES
from tests.support.campaigns import shown
from tests.support.errand import ERRAND, agree, press, set_out
from tests.support.table import labels_of, text_of

MARKUP = "# @everyone <@1> [a](https://example.com) ||b|| {hero.sheet}"


def longest(letter):
    def text(size, mark=""):
        return json.dumps(mark + letter * (size - len(mark)), ensure_ascii=False)

    def effects(mark):
        return ", ".join(f"{{ say = {text(1200)}, deed = {text(200, f'{mark}{n}')} }}" for n in range(11))

    asides = ", ".join([f'{{ when = "party > 0", text = {text(1200)} }}'] * 4)
    body = f"title = {text(60)}\ntext = {text(1200)}\nalso = [{asides}]\n"
    check = 'check = { what = ["strength", "dexterity", "wisdom", "charisma", "constitution"] }'
    choices = [f'{{ label = {text(80, "On")}, then = [{effects("c")}, {{ go = "home" }}] }}'] + [
        f'{{ label = {text(80, str(n))}, {check}, then = {{ go = "home" }}, else = {{ go = "home" }} }}'
        for n in range(1, MOST_CHOICES)
    ]
    return (
        f'name = "The Errand"\ngame = "osr"\nstart = "gate"\nabout = {text(400)}\n'
        f'[scenes.gate]\n{body}enter = [{effects("a")}]\nshop = ["Rope"]\nchoices = [{", ".join(choices)}]\n'
        f'[scenes.home]\n{body}enter = [{effects("b")}]\nending = "good"\n'
    )


@pytest.mark.parametrize("letter", ["*", "🐉"])
async def test_the_longest_texts_fit_and_leave_room_for_the_vote(table, letter):
    await set_out(table, table.ann, table.bob, text=longest(letter))
    on = labels_of(table.last)[0]
    await press(table, table.ann, on)
    assert "Waiting for Bob" in text_of(table.last)

    assert "so far" in text_of(shown(await table.slash(table.bob, "adventure status")))
    await press(table, table.bob, on)

    assert "• b10" in text_of(table.last)
    for message in table.public():
        embeds = [embed.to_dict() for embed in message.embeds]
        assert sum(map(len, message.embeds)) <= 6000
        assert all(length(embed.get("description", "")) <= 4096 for embed in embeds)
        assert all(length(field["value"]) <= 1024 for embed in embeds for field in embed.get("fields", []))


async def test_markup_and_mentions_in_a_file_stay_text(table):
    text = ERRAND.replace("A goblin sits on the gate.", MARKUP).replace("You walked on.", MARKUP)
    await set_out(table, table.ann, text=text.replace("coins = 30", f'say = "{MARKUP}"'))

    await press(table, table.ann, "Walk on")
    await press(table, table.ann, "Go home")

    for message in table.public()[1:]:
        assert r"\# @everyone \<@1> \[a\](https://example.com) \|\|b\|\| {hero.sheet}" in text_of(message)
        assert not message.content


async def test_each_hero_has_a_line_and_an_ending_sums_up_its_rewards_once(table):
    text = ERRAND.replace("rest = 48", 'damage = "2", condition = "cover"').replace(
        'ending = "good"', 'ending = "good"\nenter = { coins = 9, say = "Mother pays you." }'
    )
    await set_out(table, table.ann, table.bob, text=text)

    await agree(table, "Camp", table.ann, table.bob)
    assert "\n**Bob**" in text_of(table.last)
    assert "cover" in text_of(table.last)
    assert "until day" not in text_of(table.last)

    await agree(table, "Turn back", table.ann, table.bob)
    assert table.last.embeds[-1].description == "The soup is still warm.\n\nMother pays you."
    assert "Won: 9 coins" in text_of(table.last)
