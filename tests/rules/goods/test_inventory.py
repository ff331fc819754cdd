import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.goods import Bundle, carried, catalogue, with_bundle
from rules.refusal import Refusal
from rules.registry import SYSTEMS

MML, OSR, THIRD = (SYSTEMS[key] for key in ("mml", "osr", "third"))
each_game = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def blank(system, **fields):
    return system.sheet_type(name="Ann", **fields)


def changed(system, sheet, goods):
    return with_bundle(system, system.tables, sheet, Bundle(goods=goods))


def owned(system, sheet):
    return carried(system, system.tables, sheet)


@each_game
def test_every_ware_has_a_price_and_all_but_trifles_a_weight(system):
    wares = catalogue.of(system, system.tables).values()
    assert [ware.name for ware in wares if not ware.price or "(" in ware.name] == []
    assert [ware.name for ware in wares if not ware.weight and ware.kind not in ("gear", "treasure")] == []
    assert [ware.name for ware in wares if ware.shoots and ware.shoots not in system.tables.wares] == []


@each_game
def test_all_that_a_foe_leaves_has_a_price(system):
    loot = {name for foe in system.tables.foes.values() for name in foe.loot} - {"coins"}
    assert [name for name in loot if not catalogue.called(system.tables, name)] == []


@each_game
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_bundle_adds_just_what_it_holds_and_can_be_taken_back(system, data):
    names = st.sampled_from([*system.tables.wares, "a map. Torn", "Sword +1"])
    sheet = data.draw(st.sampled_from(list(system.tables.templates.values()))).sheet
    bundle = Bundle(
        data.draw(st.integers(0, 99)), data.draw(st.dictionaries(names, st.integers(1, 25), max_size=8))
    )
    before = owned(system, sheet)

    richer = with_bundle(system, system.tables, sheet, bundle)
    assert owned(system, richer) == before + bundle
    assert owned(system, with_bundle(system, system.tables, richer, -bundle)) == before
    assert owned(system, sheet) == before


@each_game
def test_every_ready_made_character_can_hand_over_all_that_it_owns(system):
    for template in system.tables.characters.values():
        goods = owned(system, template.sheet)
        assert not owned(system, with_bundle(system, system.tables, template.sheet, -goods))
        assert owned(system, with_bundle(system, system.tables, blank(system), goods)) == goods


@pytest.mark.parametrize(("system", "bow"), [(MML, "Short bow"), (OSR, "Short bow"), (THIRD, "Bow")])
def test_a_bow_is_at_hand_and_brings_no_arrows(system, bow):
    sheet = changed(system, blank(system), {bow: 1})
    assert sheet.weapons == [system.tables.wares[bow].key]
    assert owned(system, sheet).goods == {bow: 1}


@each_game
def test_armour_is_put_on_and_the_spare_is_the_first_to_go(system):
    sheet = changed(system, blank(system), {"Leather": 2})
    assert (sheet.armour, sheet.items) == ("leather", {"Leather": 1})
    sheet = changed(system, sheet, {"Leather": -1})
    assert (sheet.armour, sheet.items) == ("leather", {})
    assert changed(system, sheet, {"Leather": -1}).armour == "none"


def test_armour_that_cannot_be_worn_is_packed():
    sheet = changed(THIRD, blank(THIRD), {"Plate": 1})
    assert (sheet.armour, sheet.items) == ("none", {"Plate": 1})


def test_parting_with_the_weapon_in_hand_draws_the_next():
    sheet = blank(MML, weapons=["bastard-sword", "dirk"], held="bastard-sword-one-hand")
    assert changed(MML, sheet, {"Bastard sword": -1}).held == "dirk"


@pytest.mark.parametrize(
    ("system", "name", "weapon"), [(MML, "Hatchets", "hatchet"), (OSR, "Oil flasks", "oil")]
)
def test_what_is_thrown_is_a_weapon_while_there_is_any(system, name, weapon):
    sheet = changed(system, blank(system), {name: 2})
    assert (sheet.weapons, owned(system, sheet).goods) == ([weapon], {name: 2})
    assert changed(system, sheet, {name: -2}).weapons == []


def test_an_older_sheet_s_spellings_count_as_the_wares_that_they_are():
    sheet = blank(OSR, items={"Arrow": 3, "arrows": 2, "rope": 1, "ROPE": 1, "odd key": 1})
    assert owned(OSR, sheet).goods == {"Arrows": 5, "Rope": 2, "odd key": 1}
    assert owned(OSR, changed(OSR, sheet, {"Arrows": -5, "Rope": -2})).goods == {"odd key": 1}
    assert owned(THIRD, blank(THIRD, held="axe")).goods == {"Axe": 1}


@pytest.mark.parametrize(
    ("goods", "cause"),
    [({"Rope": -2}, "only 1 of Rope"), ({"Rop": -1}, "has no Rop"), ({"Rope": 10**9}, "at most")],
)
def test_a_count_that_cannot_be_is_refused(goods, cause):
    with pytest.raises(Refusal, match=cause):
        changed(MML, blank(MML, items={"Rope": 1}), goods)


def test_two_rows_of_one_name_are_told_apart():
    gear = OSR.tables.gear | {"toy": replace(OSR.tables.gear["rope"], name="sword")}
    wares = replace(OSR.tables, gear=gear).wares
    assert (wares["Sword"].kind, wares["sword (gear toy)"].kind) == ("weapon", "gear")


def test_a_change_splits_into_what_is_gained_and_what_is_lost():
    assert Bundle(-5, {"Rope": 2, "Torch": -1}).split() == (Bundle(0, {"Rope": 2}), Bundle(5, {"Torch": 1}))
