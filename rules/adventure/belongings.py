"""What the party gains, pays and buys. Its coins and goods are those on its heroes' sheets."""

from rules import goods
from rules.adventure import events
from rules.adventure.stage import Stage
from rules.fight.state import Fighter
from rules.goods import Bundle, catalogue, trade
from rules.refusal import Refusal
from rules.sheets.sheet import MOST

_GATHERED = ("Arrows", "Bolts")
_ONE_BREAKS_IN = 4


def share_coins(stage: Stage, coins: int) -> int:
    """Share a gain or a cost evenly, as far as each can bear it, and return how much of it moved."""
    sign, left = (1 if coins > 0 else -1), abs(coins)
    # The poorest pay first, so that what they lack falls on the others.
    sheets = sorted((fighter.sheet for fighter in stage.party()), key=lambda sheet: -sign * sheet.coins)
    for place, sheet in enumerate(sheets):
        share = min(left // (len(sheets) - place), MOST - sheet.coins if coins > 0 else sheet.coins)
        sheet.coins += sign * share
        left -= share
    return coins - sign * left


def give(stage: Stage, name: str, count: int = 1) -> Bundle:
    """Give a thing to the hero with the emptiest pack that has room, and return what was gained."""
    ware = catalogue.called(stage.tables, name)
    bundle = Bundle(goods={ware.name if ware else name: count})
    takers = sorted(stage.party(), key=lambda fighter: len(fighter.sheet.items))
    return next((bundle for fighter in takers if _receives(stage, fighter, bundle)), Bundle())


def take(stage: Stage, name: str) -> Bundle:
    """Take one of a thing from whoever has it, and return what was lost, which may be nothing."""
    ware = catalogue.called(stage.tables, name)
    bundle = Bundle(goods={ware.name if ware else name: -1})
    return next((bundle for fighter in stage.party() if _receives(stage, fighter, bundle)), Bundle())


def quiver_of(stage: Stage, fighter: Fighter) -> Bundle:
    carried = goods.carried(stage.system, stage.tables, fighter.sheet).goods
    return Bundle(goods={name: carried[name] for name in _GATHERED if name in carried})


def gather_missiles(stage: Stage, fighter: Fighter, had: Bundle) -> None:
    """Give back most of what a hero has shot since it `had` a quiver. This is a house rule."""
    shot, _ = (had + -quiver_of(stage, fighter)).split()
    found = Bundle(goods={name: count - count // _ONE_BREAKS_IN for name, count in shot.goods.items()})
    if found and _receives(stage, fighter, found):
        stage.events.append(events.Gained(who=fighter.id, bundle=found, how="gathered"))


def report(stage: Stage, event: events.Gained) -> None:
    if event.bundle:
        stage.progress.gains += event.bundle
        stage.events.append(event)


def shop_of(stage: Stage) -> trade.Shop:
    wares = (catalogue.called(stage.tables, name) for name in stage.scene.shop)
    return trade.Shop(general=False, stock={ware.name: trade.Stock() for ware in wares if ware})


def treasure_of(stage: Stage, fighter: Fighter) -> dict[str, int]:
    return trade.treasure_in(stage.tables, shop_of(stage), fighter.sheet.items)


def buy(stage: Stage, buyer: Fighter, item: str) -> None:
    bought = trade.buying(stage.tables, _open_shop(stage), item, 1)
    _trade(stage, buyer, Bundle(-bought.coins) + bought.goods)


def sell_treasure(stage: Stage, seller: Fighter) -> None:
    shop, treasure = _open_shop(stage), treasure_of(stage, seller)
    if not treasure:
        raise Refusal(f"{seller.name} has no treasure to sell.")
    coins = sum(trade.worth(stage.tables, shop, name, count) for name, count in treasure.items())
    _trade(stage, seller, Bundle(coins) + -Bundle(goods=treasure))


def _open_shop(stage: Stage) -> trade.Shop:
    if not stage.scene.shop:
        raise Refusal("Nobody trades here. The party has moved on.")
    return shop_of(stage)


def _trade(stage: Stage, fighter: Fighter, bundle: Bundle) -> None:
    _add(stage, fighter, bundle)
    report(stage, events.Gained(who=fighter.id, bundle=bundle, how="trade"))


def _receives(stage: Stage, fighter: Fighter, bundle: Bundle) -> bool:
    try:
        _add(stage, fighter, bundle)
    except Refusal:
        return False
    return True


def _add(stage: Stage, fighter: Fighter, bundle: Bundle) -> None:
    fighter.sheet = goods.with_bundle(stage.system, stage.tables, fighter.sheet, bundle)
    stage.system.review(stage.camp, fighter)
