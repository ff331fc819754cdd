"""The answer to `/hitlocation`."""

from functools import partial

import discord

from bot.narration.message import CRIMSON, SLATE, Button, Message, Picture
from bot.narration.mml import drawings, figure
from bot.narration.text import clip, faces, plain
from rules.mml.body_tables import HUMANOID
from rules.mml.combat.locations import Hit, Layer
from rules.mml.tables import Column, Tables
from rules.names import spoken

STANCES: dict[Column, str] = {
    "a": "One-handed, missile or no weapon",
    "b": "Two-handed or two weapons",
    "c": "Shield",
}
_MOST_FACES = 30


def hit_message(tables: Tables, hit: Hit, again: Button | None) -> Message:
    place = tables.positions[hit.position]
    plan = tables.plans[hit.body, hit.left_handed]
    stance = f" in column {hit.column.upper()} ({STANCES[hit.column].lower()})" if plan.row.arms else ""
    lines = [f"d100 = **{hit.roll.total}**{stance}"]
    if plan.key != HUMANOID:
        meaning = f" {plain(plan.row.meaning)}." if plan.row.meaning else ""
        lines.append(f"{plain(plan.row.name)} body.{meaning}")
    if any(position != twin for position, twin in plan.sides.items()):
        lines.append("Left-handed, so the sides are mirrored.")
    if place.part:
        lines.append(f"Position **{plain(hit.position)}** · body part: **{plain(spoken(place.part))}**")
        if place.sensitive:
            lines.append("A sensitive spot: a wound here calls for a Willpower check.")
        lines += _harm(tables, hit)
        alt = f"A {plan.row.name.lower()} body, with position {hit.position} marked: {place.name}."
    else:
        lines.append("The shield takes the blow, and it does **no damage**.")
        alt = "A body from the front and back, untouched."
    embed = discord.Embed(
        title=clip(plain(place.name), 256),
        description=clip("\n".join(lines), 3000),
        colour=CRIMSON if place.part else SLATE,
    )
    message = Message(embeds=[embed], controls=[again] if again else [])
    if hit.body in drawings.bodies():
        part = [key for key, row in plan.positions.items() if row.part == place.part]
        draw = partial(figure.draw_hit, hit.position, part, hit.body)
        message.picture = Picture(draw, alt, "hit.png", _credit(tables, hit))
    else:
        embed.set_footer(text=_credit(tables, hit))
    return message


def _harm(tables: Tables, hit: Hit) -> list[str]:
    lines = []
    if roll := hit.damage:
        shown = faces(roll) if 0 < len(roll.faces) <= _MOST_FACES else f"**{max(0, roll.total)}**"
        lines.append(f"Damage: {shown} {(hit.damage_type or '').title()}".rstrip())
    if not hit.layers:
        return lines + (["With no armour given, all of it gets through."] if roll else [])
    package = tables.armour.get(hit.armour)
    material = plain(tables.materials[hit.material].name.lower())
    if package and package.natural:
        lines.append(f"Hide here: **{material}**")
    else:
        worn = f" ({plain(package.name)} package)" if package else ""
        lines.append(f"Armour here: **{material}**{worn}")
    return lines + [_against(layer, hit) for layer in hit.layers]


def _against(layer: Layer, hit: Hit) -> str:
    kind = layer.damage_type.title()
    if hit.damage is None:
        return f"- {kind}: it stops {layer.apv}"
    total = max(0, hit.damage.total)
    trauma = " as blunt trauma (house)" if layer.through > max(0, total - layer.apv) else ""
    outcome = f"**{layer.through or 'nothing'} gets through**{trauma}"
    return f"{'' if hit.damage_type else '- '}{total} {kind} − {layer.apv} armour: {outcome}"


def _credit(tables: Tables, hit: Hit) -> str:
    """Say which of the figures used are not the publisher's."""
    used = {
        "d100 ranges and body parts": tables.positions[hit.position],
        "armour package": tables.armour.get(hit.armour) if hit.layers else None,
        "protection": tables.materials.get(hit.material),
    }
    own = [what for what, row in used.items() if row and row.homebrew]
    house = [what for what, row in used.items() if row and row.house and not row.homebrew]
    credits = (("House values", house), ("This campaign's own", own))
    return " ".join(f"{whose}: {', '.join(what)}." for whose, what in credits if what)
