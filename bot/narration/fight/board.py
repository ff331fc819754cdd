"""How a fight stands: the line on each fighter, and who is awaited."""

import discord

from bot.model.encounter import PUBLIC_READER, Caller, Encounter
from bot.narration.fight import answers, declarations
from bot.narration.mercy import as_told
from bot.narration.message import SLATE, Message, nearest_page, page_buttons
from bot.narration.text import clip, feet, pages, plain, signed
from bot.narration.voice import voice_of
from rules.fight.conditions import MODIFIER
from rules.fight.state import TURN, Fighter
from rules.ground import distance
from rules.names import listed, spoken

_PAGE = 3500


def state_of(encounter: Encounter, fighter: Fighter, reader: Caller, *, brief: bool = False) -> str:
    """Return a fighter's wounds, conditions and other notes, as far as the reader may know them."""
    encounter = encounter.known_to(reader)
    fighter = encounter.fight.fighters[fighter.id]
    exact = encounter.shows_numbers(fighter, reader)
    voice = voice_of(encounter.system)
    notes = (voice.brief_status if brief else voice.status)(encounter.scene(), fighter, exact=exact)
    if fighter.is_out:
        return " · ".join([*notes, fate_of(fighter, encounter)])
    for name, condition in fighter.conditions.items():
        if exact or name != MODIFIER:
            amount = f" {signed(condition.amount)}" if exact and condition.amount else ""
            notes.append(plain(spoken(name)) + amount)
    return " · ".join([*notes, "hidden"] if fighter.hidden else notes)


def fate_of(fighter: Fighter, encounter: Encounter | None = None) -> str:
    """Say why a fighter is out. Given the encounter, allow for its mercy."""
    reason = fighter.gone or fighter.down
    return f"*{spoken(as_told(encounter, reason) if encounter else reason)}*"


def standing(encounter: Encounter, fighters: list[Fighter], *, brief: bool = False) -> list[str]:
    """Return a public line for each of `fighters` of whom there is something to say."""
    states = (
        (f, fate_of(f, encounter) if f.is_out else state_of(encounter, f, PUBLIC_READER, brief=brief))
        for f in fighters
    )
    return [f"**{plain(fighter.name)}** {state}" for fighter, state in states if state]


def ready(encounter: Encounter, reader: Caller) -> str:
    """Say, in plain text, which players have answered while others are awaited."""
    fight = encounter.known_to(reader).fight
    answered = (fight.fighters[prompt.actor] for prompt in fight.prompts.values() if prompt.answered)
    names = [fighter.name for fighter in answered if not fighter.is_bot_run]
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'} ready" if names else ""


def awaited(encounter: Encounter, reader: Caller) -> list[Fighter]:
    """Return the people's fighters that are awaited, as far as the reader may know of them."""
    return [fighter for fighter in encounter.known_to(reader).fight.awaited() if not fighter.is_bot_run]


def waiting_for(encounter: Encounter, reader: Caller) -> str:
    """Say who is awaited, in plain text."""
    fight = encounter.fight
    if fight.outcome:
        return ""
    if not fight.round:
        return "Waiting for the GM to begin"
    names = [fighter.name for fighter in awaited(encounter, reader) if not fighter.stunt]
    if fight.is_held:
        names.append("the GM’s ruling")
    return f"Waiting for {listed(names) or 'the GM'}"


def questions(encounter: Encounter, reader: Caller) -> list[str]:
    """Return a line for each fighter that has stopped the round to be asked something."""
    kinds = ((fighter, encounter.fight.prompts[fighter.id].kind) for fighter in awaited(encounter, reader))
    wording = voice_of(encounter.system).questions
    return [f"❓ **{plain(fighter.name)}** {wording[kind]}" for fighter, kind in kinds if kind != TURN]


def title(encounter: Encounter, round: int) -> str:
    return clip(plain(encounter.setup.title), 200) + (f" · Round {round}" if round else "")


def board(encounter: Encounter, reader: Caller, page: int = 0) -> Message:
    """Show everyone that the reader may know of, side by side, with the reader's own buttons."""
    encounter = encounter.known_to(reader)
    own, fighters, lines = encounter.fighters_of(reader), encounter.seen_by(reader), []
    me, declared = next(iter(own), None), declarations.known_to(encounter, reader)
    for side in dict.fromkeys(fighter.side for fighter in fighters):
        lines.append(f"### {plain(side)}")
        lines += [_entry(encounter, f, reader, me, declared.get(f.id)) for f in fighters if f.side == side]
    texts = pages([*lines, *questions(encounter, reader)] or ["Nobody has joined yet."], _PAGE)
    page = nearest_page(page, len(texts))
    embed = discord.Embed(
        title=title(encounter, encounter.fight.round), description=texts[page], colour=SLATE
    )
    embed.set_footer(text=waiting_for(encounter, reader))
    buttons = answers.buttons(encounter, own)
    if encounter.is_gm(reader):
        buttons += answers.gm_buttons(encounter)
    return Message(embeds=[embed], controls=[*buttons, *page_buttons(page, len(texts), "status", "board")])


def _entry(
    encounter: Encounter, fighter: Fighter, reader: Caller, me: Fighter | None, declared: str | None
) -> str:
    voice, scene = voice_of(encounter.system), encounter.scene()
    mine = fighter.owner == reader.user_id
    notes = [state_of(encounter, fighter, reader) or "unhurt"]
    if me and fighter is not me:
        notes.append(f"{feet(distance(me.at, fighter.at))} off")
    if fighter.absent or (fighter.owner and fighter.is_bot_run):
        notes.append("player away")
    kit = voice.introduce(scene, fighter, exact=encounter.shows_numbers(fighter, reader))
    lines = [f"**{plain(fighter.name)}**{' (you)' if mine else ''} {' · '.join(notes)}", f"*{kit}*"]
    if declared:
        lines.append(f"↳ will {declared}")
    return "\n".join(lines)
