"""Experience: what a creature is worth, how much of an award it keeps, and what that buys."""

from copy import deepcopy

from rules import names
from rules.fight.system import Prospect
from rules.refusal import Refusal
from rules.third import events, stats
from rules.third.character import consistency
from rules.third.combat.action_ratings import SPELLCRAFT
from rules.third.sheet import ATTRIBUTES, HIGHEST_RATING, KINDS, MOST_ABILITIES, Sheet
from rules.third.state import Fighter, Scene
from rules.third.tables import Spell, Tables, names_of


def worth(sheet: Sheet, tables: Tables) -> int:
    plain = stats.creature(sheet, tables) + tables.value.monster_worth * stats.monster(sheet)
    return plain * tables.ranks[sheet.rank].worth_percent // 100


def discount(sheet: Sheet, tables: Tables) -> int:
    """Return what the creature subtracts from each award."""
    return stats.proficiency(sheet, tables) + stats.monster(sheet)


def purchases(sheet: Sheet, tables: Tables) -> dict[str, str]:
    """Return the names of all that a creature could raise or learn."""
    own_abilities = {key: names.spoken(key).capitalize() for key in sheet.abilities}
    attributes = {key: key.capitalize() for key in ATTRIBUTES}
    learnt = names_of(tables.proficiencies) | names_of(tables.spells)
    return attributes | learnt | own_abilities | names_of(tables.abilities) | attributes


def price(sheet: Sheet, tables: Tables, key: str) -> tuple[int, int]:
    """Return the rating that a purchase leads to (0 if it has none), and its cost in experience."""
    if key in ATTRIBUTES:
        raised = stats.attribute(sheet, tables, key) + 1
        return raised, raised
    if key in sheet.abilities:
        return sheet.abilities[key] + 1, sheet.abilities[key] + 1
    if key in tables.abilities:
        return 1, 0 if takes_spirit(sheet, tables, key) else tables.value.ability_cost
    if key in tables.spells:
        return 0, tables.spells[key].rating + tables.spells[key].activate
    return 0, tables.value.proficiency_cost


def kind_of(sheet: Sheet, tables: Tables, key: str) -> str:
    """Return an ability's kind, as the sheet has it or else the tables. Anything else has none."""
    if key in ATTRIBUTES:
        return ""
    listed = tables.abilities[key].kind if key in tables.abilities else ""
    return next((kind for kind in KINDS if key in getattr(sheet, kind)), listed)


def takes_spirit(sheet: Sheet, tables: Tables, key: str) -> bool:
    """Return whether a purchase is a new Supernatural ability, which is paid for in Spirit and Mana."""
    return kind_of(sheet, tables, key) == "supernatural" and key not in sheet.supernatural


def spirit_price(tables: Tables) -> str:
    return f"{tables.value.supernatural_spirit} Spirit and {tables.value.supernatural_mana} Mana"


def missing_prerequisites(tables: Tables, key: str, known: list[str]) -> str:
    """Name the prerequisites of a Proficiency that are not `known`."""
    missing = [other for other in tables.proficiencies[key].requires if other not in known]
    return names.listed(names_of(tables.proficiencies, missing).values())


def prospects(tables: Tables, sheet: Sheet) -> list[Prospect]:
    """List all that a creature could buy, each tried on a copy of its sheet."""
    found = []
    for key, name in purchases(sheet, tables).items():
        if not price(sheet, tables, key)[0] and key in (*sheet.proficiencies, *sheet.spells):
            continue
        result, obstacle = _gains(tables, sheet, key, name), ""
        try:
            after = deepcopy(sheet)
            _buy(tables, after, key, name)
            result = ", ".join([result, *_figures_moved(tables, sheet, after)])
        except Refusal as refusal:
            obstacle = str(refusal)
        found.append(Prospect(key, name, price_tag(tables, sheet, key), result, obstacle))
    return found


def price_tag(tables: Tables, sheet: Sheet, key: str) -> str:
    """Say all that a purchase costs."""
    rating, cost = price(sheet, tables, key)
    costs = [f"{cost} experience"] if cost else []
    if takes_spirit(sheet, tables, key):
        costs.append(f"{spirit_price(tables)} for good")
    elif rating and kind_of(sheet, tables, key) in ("natural", "extraordinary"):
        costs.append("1 more off each award")
    return ", ".join(costs) or "free"


def gist(spell: Spell) -> str:
    """Say in a phrase what a spell does."""
    also = f", leaves {spell.inflicts}" if spell.inflicts else ""
    return f"Spell! +{spell.rating} {spell.damage_type} to {spell.reach} ft{also}, for {spell.activate} Mana"


def advance(scene: Scene, fighter: Fighter, typed: str) -> None:
    """Raise an Attribute or an ability by 1, or take a Proficiency, a spell or a new ability."""
    sheet, tables = fighter.sheet, scene.tables
    options = purchases(sheet, tables)
    key = names.pick(typed, options, "Attribute, ability, Proficiency or spell")
    (rating, cost), supernatural = price(sheet, tables, key), takes_spirit(sheet, tables, key)
    _buy(tables, sheet, key, options[key])
    scene.emit(
        events.Advanced(
            who=fighter.id,
            what=options[key],
            rating=rating,
            cost=cost,
            left=sheet.xp,
            supernatural=supernatural,
        )
    )


def _gains(tables: Tables, sheet: Sheet, key: str, name: str) -> str:
    if rating := price(sheet, tables, key)[0]:
        about = tables.abilities[key].about if key in tables.abilities else ""
        return f"{name} {rating - 1} → {rating}" + (f" ({about})" if about else "")
    if key in tables.spells:
        untrained = "" if SPELLCRAFT in sheet.proficiencies else "; weak without Spellcraft"
        return gist(tables.spells[key]) + untrained
    return f"Adds Proficiency {stats.proficiency(sheet, tables)} to a Roll! with {name}"


def _figures_moved(tables: Tables, before: Sheet, after: Sheet) -> list[str]:
    figures = {"Creature": stats.creature, "Proficiency": stats.proficiency, "Mana": stats.most_mana}
    pairs = {name: (figure(before, tables), figure(after, tables)) for name, figure in figures.items()}
    return [f"{name} {was} → {now}" for name, (was, now) in pairs.items() if was != now]


def _buy(tables: Tables, sheet: Sheet, key: str, name: str) -> None:
    rating, cost = price(sheet, tables, key)
    if key in (*sheet.proficiencies, *sheet.spells) and not rating:
        raise Refusal(f"{sheet.name} already has {name}. Choose something else.")
    if max(rating, getattr(sheet.attributes, key) + 1 if key in ATTRIBUTES else 0) > HIGHEST_RATING:
        raise Refusal(f"{name} can go no higher than {HIGHEST_RATING}. Choose something else.")
    if sheet.xp < cost:
        bought = f"{name} {rating}" if rating else name
        raise Refusal(f"{bought} costs {cost} experience, and {sheet.name} has {sheet.xp}. Earn more first.")
    before = deepcopy(sheet)
    _gain(sheet, tables, key, rating)
    consistency.follow_attributes(tables, sheet, before)
    sheet.xp -= cost


def _gain(sheet: Sheet, tables: Tables, key: str, rating: int) -> None:
    if key in ATTRIBUTES:
        setattr(sheet.attributes, key, getattr(sheet.attributes, key) + 1)
    elif rating:
        kind = kind_of(sheet, tables, key)
        if key not in sheet.abilities and len(getattr(sheet, kind)) >= MOST_ABILITIES:
            raise Refusal(
                f"{sheet.name} has {MOST_ABILITIES} {kind.capitalize()} abilities, which is the most. "
                "Raise one of them instead."
            )
        if takes_spirit(sheet, tables, key):
            _check_spirit_to_give(sheet, tables)
        getattr(sheet, kind)[key] = rating
    elif key in tables.spells:
        sheet.spells.append(key)
    elif missing := missing_prerequisites(tables, key, sheet.proficiencies):
        raise Refusal(f"{tables.proficiencies[key].name} needs {missing} as a prerequisite. Take that first.")
    else:
        sheet.proficiencies.append(key)


def _check_spirit_to_give(sheet: Sheet, tables: Tables) -> None:
    value = tables.value
    spirit, mana = stats.attribute(sheet, tables, "spirit"), stats.most_mana(sheet, tables)
    if spirit < value.supernatural_spirit or mana < value.supernatural_mana:
        raise Refusal(
            f"A Supernatural ability costs {spirit_price(tables)} for good, "
            f"which {sheet.name} has not got. Raise Spirit first."
        )
