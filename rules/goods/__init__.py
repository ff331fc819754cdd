"""Coins and goods: what there is to buy, and the one inventory of a sheet, in any game."""

from rules.goods.bundle import Bundle
from rules.goods.inventory import carried, with_bundle

__all__ = ["Bundle", "carried", "with_bundle"]
