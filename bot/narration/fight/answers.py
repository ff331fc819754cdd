"""The buttons that answer prompts."""

from discord import ButtonStyle

from bot.model.encounter import BEST, Encounter
from bot.narration.fight import declarations
from bot.narration.message import Button, Message, page_buttons
from bot.narration.text import plain, sentence
from bot.narration.voice import voice_of
from rules.fight.state import Fighter
from rules.fight.system import MORE

_MOST_IN_VIEW = 8
_PER_PAGE = 20


def buttons(encounter: Encounter, fighters: list[Fighter]) -> list[Button]:
    """Return the likeliest answers of any of `fighters`, and a button for each of their menus.

    Whoever presses one answers for their own fighters. The first is always their best move.
    """
    voice, scene = voice_of(encounter.system), encounter.scene()
    shared = len(fighters) > 1
    labels: dict[str, str] = {}
    menus: dict[str, None] = {}
    for fighter in fighters:
        for rank, offer in enumerate(encounter.offers(fighter, brief=True)):
            # What a foe can do is the GM's to know, and a named spell, target or weapon is one fighter's.
            unsaid = offer.menu or (fighter.npc and offer.key != "attack") or (shared and ":" in offer.key)
            if rank == 0 and (unsaid or (shared and offer.key != "flee")):
                labels[BEST] = "Best move"
            if unsaid:
                menus[offer.menu or MORE] = None
            elif offer.key not in labels:
                labels[offer.key] = voice.label(
                    scene, fighter, offer._replace(odds=None) if shared else offer
                )
            if offer.menu == MORE:
                break
    asked = (encounter.id, encounter.fight.prompt_id)
    answers = [
        Button(label, "answer", (*asked, key), ButtonStyle.secondary if place else ButtonStyle.primary)
        for place, (key, label) in enumerate(sorted(labels.items(), key=lambda pair: pair[0] != BEST))
    ]
    ordered = sorted(menus, key=lambda menu: menu == MORE)
    return answers[:_MOST_IN_VIEW] + [Button(sentence(menu), "menu", (*asked, menu)) for menu in ordered]


def gm_buttons(encounter: Encounter) -> list[Button]:
    """Return the button for what the fight needs of the GM, if it needs anything."""
    fight = encounter.fight
    if not fight.round:
        return [Button("Begin", "begin", (encounter.id,), ButtonStyle.success)]
    if fight.is_held or fight.paused:
        return [Button("Go on", "next", (encounter.id, fight.prompt_id), ButtonStyle.success)]
    return []


def menu(encounter: Encounter, fighter: Fighter, name: str, page: int = 0) -> Message:
    """List, privately, a fighter's offers in one menu. More has those outside any menu too."""
    voice, scene = voice_of(encounter.system), encounter.scene()
    offers = [offer for offer in encounter.offers(fighter) if (offer.menu or MORE) == name]
    if not offers:
        return Message(f"**{plain(fighter.name)}** has nothing under {sentence(name)} now. Try More.")
    asked, seat = (encounter.id, encounter.fight.prompt_id), encounter.seat_of(fighter)
    shown = offers[page * _PER_PAGE : (page + 1) * _PER_PAGE]
    answers = [
        Button(voice.label(scene, fighter, offer), "answer", (*asked, offer.key, seat)) for offer in shown
    ]
    turning = page_buttons(page, -(-len(offers) // _PER_PAGE), "menu", *asked, name)
    allies = declarations.of_allies(encounter, encounter.reader) if encounter.reader else []
    question = f"What does **{plain(fighter.name)}** do?"
    return Message("\n".join([question, *allies]), controls=[*answers, *turning])
