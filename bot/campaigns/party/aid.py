"""One character helps others, or itself, between fights. Whatever that uses up goes in the ledger."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.campaigns.party import membership
from bot.campaigns.party.deals import Deal
from bot.characters.sheet_changes import in_a_fight, new_dice
from bot.encounters.manager import Played
from bot.model.character import Character, pick
from bot.model.encounter import LogEntry
from bot.model.party import MOST_MEMBERS, THE_WORLD, holder
from rules import goods
from rules.fight import aid, events, uses
from rules.fight.intents import Cast, Treat, Use
from rules.fight.staging import camp
from rules.fight.state import Fighter
from rules.fight.system import AnyScene
from rules.goods import outfit
from rules.refusal import Refusal
from rules.sheets import fields


def use(deal: Deal, key: int, item: str, target: str | None) -> Played:
    """Have a character wield, wear, drink or apply something."""
    user = deal.character(key)
    meant = uses.outside(user.system, user.tables, user.sheet, item, target)
    patients = _named(deal, user, target)
    if len(patients) > 1:
        raise Refusal("An item is used on one character at a time. Name one.")
    scene, fighter, (patient,) = _gather(user, patients)
    if isinstance(meant, Use):
        camp.help_out(user.system, scene, fighter, replace(meant, target=patient.id))
    else:
        camp.check_able(fighter)
        fighter.sheet = outfit.with_ready(user.system, user.tables, user.sheet, meant)
        scene.emit(events.Readied(who=fighter.id, item=meant.name, worn=meant.kind == "armour"))
    return _settle(deal, user, scene)


def treat(deal: Deal, key: int, who: str) -> Played:
    """Have a character give first aid to those that `who` names: of several, to all who need it."""
    medic = deal.character(key)
    scene, fighter, patients = _gather(medic, _named(deal, medic, who))
    if len(patients) > 1 and not (patients := [f for f in patients if aid.needs_first_aid(scene, f)]):
        raise Refusal("None of them has a wound that still needs first aid.")
    for patient in patients:
        camp.help_out(medic.system, scene, fighter, Treat(target=patient.id))
    return _settle(deal, medic, scene)


def subjects_of(deal: Deal, key: int, spell: Cast, *, is_gm: bool) -> list[Character]:
    """Return the characters that a helpful spell is for. Refuse any other spell on another person's.

    With none, the spell is the caster's own, or is for the GM to apply.
    """
    caster, subjects = deal.character(key), []
    with suppress(Refusal):
        subjects = _named(deal, caster, spell.target)
    if all(subject.id == key for subject in subjects):
        return []
    scene, fighter, _ = _gather(caster, [])
    if aid.is_helpful(fighter, scene, spell.spell):
        return subjects
    for subject in [] if is_gm else subjects:
        if subject.owner_id != caster.owner_id:
            raise Refusal(
                f"{subject.name} is another person’s. Outside a fight, only a helpful spell is allowed."
            )
    return []


def cast(deal: Deal, key: int, spell: Cast, subjects: Sequence[Character]) -> Played:
    """Have a character cast a helpful spell on as many of `subjects` as it takes, the worst hurt first."""
    caster = deal.character(key)
    scene, fighter, patients = _gather(caster, [deal.character(subject.id) for subject in subjects])
    ids = ",".join(aid.patient(scene, fighter, patient.id).id for patient in patients)
    camp.help_out(caster.system, scene, fighter, replace(spell, target=ids))
    return _settle(deal, caster, scene)


def _named(deal: Deal, helper: Character, typed: str | None) -> list[Character]:
    """Return those that a list of names, or “party”, means. By default, that is the helper."""
    everyone = list(deal.characters.values())
    if typed is None or helper.goes_by(typed):
        return [helper]
    if membership.means_party(typed, everyone):
        if members := membership.living(deal):
            return members
        raise Refusal("The party has no living members. Join it on /party, or name a character.")
    whole = any(character.goes_by(typed) for character in everyone)
    words = [word.strip() for word in typed.split(",") if word.strip() and not whole] or [typed]
    found = [helper if helper.goes_by(word) else pick(everyone, word) for word in words]
    if len(found) > MOST_MEMBERS:
        raise Refusal(f"Name at most {MOST_MEMBERS} characters.")
    return list({character.id: character for character in found}.values())


def _gather(helper: Character, patients: Sequence[Character]) -> tuple[AnyScene, Fighter, list[Fighter]]:
    """Return a scene with them all, the helper's fighter, and the patients', the worst hurt first."""
    present = {character.id: character for character in (helper, *patients)}
    for character in present.values():
        if character.claimed_by:
            raise in_a_fight(character)
        fields.check_fit(character.system, character.tables, character.sheet)
    scene = camp.gather(helper.system, helper.tables, [c.sheet for c in present.values()], new_dice())
    fighters = dict(zip(present, scene.fight.fighters.values(), strict=True))
    for key, fighter in fighters.items():
        fighter.owner, fighter.character = present[key].owner_id, key
    in_need = sorted((fighters[patient.id] for patient in patients), key=lambda f: -aid.hurt(f, scene))
    return scene, fighters[helper.id], in_need


def _settle(deal: Deal, helper: Character, scene: AnyScene) -> Played:
    """Put the scene's sheets in the deal, and return what happened in it."""
    for fighter in scene.fight.fighters.values():
        assert fighter.character is not None
        was = deal.character(fighter.character)
        had, has = (goods.carried(was.system, was.tables, sheet) for sheet in (was.sheet, fighter.sheet))
        deal.move(holder(was), THE_WORLD, had + -has)
        deal.rewrite(was.id, fighter.sheet)
    entry = LogEntry(user_id=helper.owner_id, round=0, commands=[], events=scene.events)
    return Played(helper.stage(scene.fight), entry)
