"""Remake the pictures in docs/images by playing the demo in Chromium: python -m tests.manual.screenshots"""

import asyncio
import io
import os
import re
import shutil
import sys
from itertools import cycle
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo import PLAYERS, demo_preview
from bot.encounters import manager as encounters

IMAGES = Path(__file__).parents[2] / "docs" / "images"
PHONE = {"width": 430, "height": 1700}
SEED = sys.argv[1] if sys.argv[1:] else "7"


async def press(page, label):
    """Press the newest button whose label begins so, and wait for what it posts."""
    messages = page.get_by_role("toolbar", include_hidden=True)
    before = await messages.count()
    await page.get_by_role("button", name=re.compile(f"^{label}")).last.click()
    await messages.nth(before).wait_for(state="attached")
    await page.wait_for_timeout(300)


async def view_as(page, name):
    await page.locator("#viewer-picker").select_option(label=name, force=True)
    await page.wait_for_timeout(700)


def posts_of(page):
    return page.get_by_role("article").filter(has=page.get_by_role("toolbar", include_hidden=True))


async def photograph(page, messages):
    """Return a picture of the newest few messages."""
    await page.wait_for_timeout(1500)
    await page.mouse.move(0, 0)
    await page.evaluate("document.activeElement.blur()")
    await page.evaluate("document.querySelectorAll('*').forEach(e => { e.scrollTop = e.scrollHeight })")
    posts = posts_of(page)
    first, last = (
        await posts.nth(await posts.count() - messages).bounding_box(),
        await posts.last.bounding_box(),
    )
    height = last["y"] + last["height"] - first["y"] + 3
    png = await page.screenshot(clip={"x": 0, "y": first["y"] - 4, "width": PHONE["width"], "height": height})
    return Image.open(io.BytesIO(png)).convert("RGB")


def side_by_side(pictures):
    size = sum(picture.width for picture in pictures), max(picture.height for picture in pictures)
    sheet = Image.new("RGB", size, pictures[0].getpixel((0, 0)))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * picture.width, 0))
    return sheet.quantize(255, dither=Image.Dither.NONE)


async def duel(page):
    """Return two rounds of a duel, and its end."""
    for label in ("Fight now", "Attack", "Attack"):
        await press(page, label)
    rounds = await photograph(page, 2)
    while not await page.get_by_role("button", name="Rematch").count():
        await press(page, "Attack")
    return [rounds, await photograph(page, 2)]


async def party(page):
    """Return two rounds of four players' fight on a map."""
    await page.get_by_role("textbox", name="Message").fill("/fight")
    for typed in ("", "", "mml-party"):
        await page.keyboard.type(typed, delay=30)
        await page.wait_for_timeout(1000)
        await page.keyboard.press("Enter")
    await page.get_by_role("button", name="Send").click()
    for player in PLAYERS[1:]:
        await view_as(page, player)
        await press(page, "Join")
    await view_as(page, PLAYERS[0])
    await press(page, "Close in")
    pictures = []
    for _ in range(2):
        for player in PLAYERS:
            await view_as(page, player)
            await press(page, "Best move")
        await view_as(page, "GM")  # The GM has no receipts, so the round is the newest message.
        pictures.append(await photograph(page, 1))
    return pictures


async def tap_first(page, player):
    """Press the first button of the newest scene or round, as one of the players."""
    await view_as(page, player)
    button = page.locator(".component-button")
    await posts_of(page).filter(has=button).last.locator(button).first.click()
    await page.wait_for_timeout(1000)


async def adventure(page):
    """Return a party's vote, the check and the scene that follow, and a round of its first fight."""
    await press(page, "Play an adventure")
    for player in PLAYERS:
        await view_as(page, player)
        await page.get_by_role("button", name="Join").last.click()
        await page.wait_for_timeout(1000)
    await press(page, "Begin")
    for player in PLAYERS[:2]:
        await tap_first(page, player)
    pictures = [await photograph(page, 1)]
    for player in PLAYERS[2:]:
        await tap_first(page, player)
    pictures.append(await photograph(page, 1))
    players = cycle(PLAYERS)
    while not await page.get_by_text("Round 1").count():
        await tap_first(page, next(players))
    await view_as(page, "GM")
    return [*pictures, await photograph(page, 1)]


async def main():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        sys.exit("This needs Chromium: put it on the PATH, or name it in CHROMIUM.")
    encounters.token_hex = lambda size: SEED
    for name, play in (("adventure", adventure), ("party", party), ("fight", duel)):
        async with demo_preview() as preview, async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=chromium, args=["--disable-background-networking"]
            )
            page = await browser.new_page(viewport=PHONE, device_scale_factor=2)
            await page.goto(preview.url)
            await page.get_by_role("button", name="Fight now").wait_for()
            side_by_side(await play(page)).save(IMAGES / f"{name}.png", optimize=True)
            await browser.close()


if __name__ == "__main__":
    asyncio.run(main())
