"""Seeded fights of a shipped foe, as the channel and the GM are told them, and what is wrong in the words."""

import math
import re
from random import Random

from msgspec.structs import replace

from bot.model.encounter import Caller, Encounter, LogEntry, Place, Setup
from bot.narration.fight import board, reports, rounds
from bot.narration.story import Story
from rules.fight import engine, targets
from rules.fight.intents import Begin, Command
from rules.fight.staging.threat import law, trials
from rules.fight.state import Terms
from rules.ground import Ground
from rules.ground.atlas import SHIPPED
from tests.support.limits import assert_within_limits

GM = Caller(2, is_gm=True)
MOST_A_SIDE = 3
ROUND_CAP = 15
ONLY_OF_PEOPLE = re.compile(
    r"\b(?:drops? (?:the|its|a)|(?:draws|readies|picks up|reloads|loads) (?:the|its|a)|fists?|punch(?:es)?"
    r"|yield(?:s|ed)?|surrender(?:s|ed)?|disarmed|parries"
    r"|(?<!-)hands?(?![- ]axe)|(?:opens|closes|shuts) (?:the|a) door)\b",
    re.IGNORECASE,
)
WHO_HAS_A_CONDITION = re.compile(r"(?<!\*)\*([^*]+)\*: ([^·]+)")
LEFT_UNWORDED = re.compile(r"\bNone\b|[{}]|\bSomeone\b|\b(?:the|a|its) (?:the|a|its)\b|\b(?:the|its) [,.:]")


def fought(system, key, seed):
    """Return the encounter and the one entry of a fight near to even. An odd seed's is on a map."""
    rng, tables, threats = Random(f"{key}:{seed}"), system.tables, law.shipped(system.id)
    terms = Terms(seed=str(rng.random()), round_cap=ROUND_CAP, house_tactics=True)
    if seed % 2:
        ground = rng.choice(list(SHIPPED))
        tables = replace(tables, map=SHIPPED[ground])
        terms = replace(terms, ground=Ground(map=ground, outdoors=SHIPPED[ground].outdoors), fog=True)
    threat = threats.foes.get(key, 1)
    heroes = rng.sample(list(tables.characters.values()), min(MOST_A_SIDE, math.ceil(threat)))
    party = [replace(hero.sheet, name=f"Hero {'ABC'[place]}") for place, hero in enumerate(heroes)]
    foes = [tables.foes[key].sheet] * min(MOST_A_SIDE, math.ceil(0.7 / threat))
    fight = trials.staged(system, tables, party, foes, terms)
    for fighter in fight.fighters.values():
        fighter.owner = None
    commands = [Command(Begin())]
    entry = LogEntry(
        user_id=2, round=0, commands=commands, events=engine.play(system, fight, tables, commands)
    )
    setup = Setup(title="Bestiary", host=2, throwaway=True)
    encounter = Encounter(
        id=1, place=Place(1, 1), system=system, tables=tables, tables_hash="", setup=setup, fight=fight
    )
    return encounter, entry


def lines_of(encounter, entry):
    """Return every line of the public messages, of the GM's views, and of the story with its dice."""
    messages = [*rounds.public_messages(encounter, entry), board.board(encounter, GM)]
    texts = []
    for message in [*messages, reports.wounds(encounter, GM, 0)]:
        assert_within_limits(message)
        for embed in message.embeds:
            texts += [embed.description or "", *(f"{field.name}: {field.value}" for field in embed.fields)]
    for chapter in Story.of(encounter, GM, 1, entry.events).chapters:
        texts += [*chapter.lines, *chapter.details]
    return [line for text in texts for line in text.splitlines()]


def impossible(line, beasts, people):
    """Return whether a line is unfinished, or says of a beast what only a person does or has.

    A word is taken to be about whoever was last named before it. But where a line is a list of what the
    fighter in bold did, each item starts with that fighter again, and a condition is about those after it.
    """
    names = "|".join(map(re.escape, sorted([*beasts, *people], key=len, reverse=True)))
    doer = re.match(rf"\W*\*\*({names})\*\*", line)
    spelt_out = re.sub(r", (?![^(]*\))", lambda _: f", {doer[1]} ", line) if doer else line
    spelt_out = WHO_HAS_A_CONDITION.sub(lambda has: f"{has[2]},".replace(",", f" {has[1]} "), spelt_out)
    _, *parts = re.split(f"({names})", spelt_out)
    said = (words for name, words in zip(parts[::2], parts[1::2], strict=True) if name in beasts)
    return bool(LEFT_UNWORDED.search(line)) or any(map(ONLY_OF_PEOPLE.search, said))


def faults(system, key, seeds):
    """Yield each impossible line in a foe's fights, with its seed."""
    for seed in seeds:
        encounter, entry = fought(system, key, seed)
        fighters = encounter.fight.fighters.values()
        assert encounter.fight.outcome
        assert any(fighter.side == targets.FOES for fighter in fighters)
        beasts = {fighter.name for fighter in fighters if fighter.sheet.nature.beast}
        people = {fighter.name for fighter in fighters} - beasts
        for line in dict.fromkeys(lines_of(encounter, entry)):
            if impossible(line, beasts, people):
                yield f"{key}, seed {seed}: {line}"
