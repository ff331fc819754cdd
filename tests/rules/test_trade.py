import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.goods import trade
from rules.goods.trade import Shop, Stock
from rules.refusal import Refusal
from rules.registry import SYSTEMS

TABLES = SYSTEMS["mml"].tables


@pytest.mark.parametrize(
    ("name", "price", "count", "paid"),
    [
        ("Lantern", None, 1, 5),
        ("Lantern", 100, 1, 5),
        ("lantern", 4, 1, 2),
        ("Torch", None, 5, 2),
        ("Gem", None, 2, 200),
        ("Gem", 60, 1, 60),
        ("Conker", 9, 1, 4),
        ("Conker", None, 1, 0),
    ],
)
def test_the_shop_pays_half_the_lower_price_and_all_of_it_for_treasure(name, price, count, paid):
    shop = Shop(stock={name.title(): Stock(price)})

    assert trade.worth(TABLES, shop, name, count) == paid


@given(st.sampled_from(list(SYSTEMS.values())), st.data(), st.integers(0, 900), st.integers(1, 50))
def test_no_round_trip_makes_money(system, data, price, count):
    name = data.draw(st.sampled_from([*system.tables.wares, "Conker"]))
    _, shop = trade.stocking(system.tables, Shop(), name, price, count)

    bought = trade.buying(system.tables, shop, name, count)

    assert bought.shop.stock[name].count == 0
    assert trade.worth(system.tables, bought.shop, name, count) <= bought.coins


def test_a_shop_that_is_not_general_sells_only_its_stock():
    shop = Shop(general=False, stock={"Rope": Stock()})

    assert list(trade.listings(TABLES, shop)) == ["Rope"]
    with pytest.raises(Refusal, match="does not sell Lantern"):
        trade.buying(TABLES, shop, "lantern", 1)


def test_stocking_keeps_what_is_not_given_and_takes_no_new_name_for_an_old_one():
    shop = Shop()
    for typed, price, count in [("healer's kit", 70, None), ("Healer’s k", None, 2), ("Rope +1", 5, None)]:
        _, shop = trade.stocking(TABLES, shop, typed, price, count)

    assert shop.stock == {"Healer’s kit": Stock(70, 2), "Rope +1": Stock(5)}


def test_a_full_shop_takes_no_new_thing_but_reprices_an_old_one():
    shop = Shop(stock={f"Key {n}": Stock(1) for n in range(trade.MOST_STOCKED)})

    assert trade.stocking(TABLES, shop, "Key 7", 3, None)[1].stock["Key 7"].price == 3
    with pytest.raises(Refusal, match="200 things"):
        trade.stocking(TABLES, shop, "Rope", 3, None)
