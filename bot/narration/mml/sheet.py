"""An MML character sheet, section by section."""

from bot.narration.mml.nature import traits
from bot.narration.mml.wording import span
from bot.narration.text import FIELD_LIMIT, counted, number, pages, plain, signed
from rules.fight.intents import Attack, Cast
from rules.mml.body import capacity
from rules.mml.body_tables import HUMANOID
from rules.mml.character import training
from rules.mml.combat import missiles
from rules.mml.magic import materials, spells
from rules.mml.sheet import PRIMARIES
from rules.mml.state import Fighter, Scene
from rules.names import spoken


def sections(scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
    titled = {
        "Attributes": _attributes(scene, fighter),
        "Hit points": _hit_points(fighter),
        "Weapons": _weapons(scene, fighter),
        "Nature": traits(fighter.sheet, scene.tables),
        "Missiles": _missiles(scene, fighter),
        "Spells": _spells(scene, fighter),
        "Under spells": effects(scene, fighter, exact=True),
        "Armour and movement": _movement(scene, fighter),
        "Skills": _skills(scene, fighter),
    }
    return [(title, page) for title, lines in titled.items() if lines for page in pages(lines, FIELD_LIMIT)]


def effects(scene: Scene, fighter: Fighter, *, exact: bool) -> list[str]:
    """List the spells in force, with the time and the protection that each has left."""
    tables, lines = scene.tables, []
    for key, lasting in fighter.sheet.effects.items():
        spell = tables.spells[key]
        row = tables.conditions.get(spell.condition)
        left = (
            [span(lasting.rounds) if lasting.rounds else "this round"] if lasting.rounds is not None else []
        )
        left += [f"{row.capacity - lasting.absorbed} points"] if row and row.capacity else []
        name = spoken(spell.condition) if row and spell.target == "foe" else spell.name
        lines.append(plain(name) + (f" ({', '.join(left)})" if exact and left else ""))
    if rounds := fighter.sheet.stunned_rounds:
        lines.append(f"stunned ({span(rounds)})" if exact else "stunned")
    return lines


def _figures(figures: dict[str, object]) -> str:
    return " · ".join(f"{name}\N{NO-BREAK SPACE}**{figure}**" for name, figure in figures.items())


def _kind(scene: Scene, fighter: Fighter) -> str:
    sheet, plan = fighter.sheet, scene.tables.plan_of(fighter.sheet)
    words = [scene.tables.races[sheet.race].name]
    if plan.key == HUMANOID:
        words.append("female" if sheet.female else "male")
    else:
        words.append(plan.row.name.lower())
    told = ", ".join(words + ["left-handed"] * sheet.left_handed)
    return plain(f"{told}. {plan.row.meaning}." if plan.key != HUMANOID and plan.row.meaning else told)


def _attributes(scene: Scene, fighter: Fighter) -> list[str]:
    sheet, stats = fighter.sheet, fighter.stats
    return [
        _kind(scene, fighter),
        _figures({key.title(): getattr(sheet.attributes, key) for key in PRIMARIES}),
        _figures(
            {
                "Willpower": stats.willpower,
                "Perception": stats.perception,
                "System Strength": stats.system_strength,
                "Fitness": stats.fitness,
                "EP": f"{number(fighter.ep)}/{stats.ep}" if sheet.ep_spent else stats.ep,
                "Dodge": stats.dodge,
            }
        ),
    ]


def _hit_points(fighter: Fighter) -> list[str]:
    stats, wounds = fighter.stats, fighter.sheet.wounds
    parts: dict[str, object] = {
        plain(
            spoken(part).capitalize()
        ): f"{number(most - wounds[part].damage)}/{most} ({level.name.lower()})"
        if (level := capacity.level_at(fighter, part))
        else most
        for part, most in stats.hit_points.items()
    }
    lines = [
        _figures(parts),
        _figures({"Multiple Wounds": stats.multiple_wounds, "Knockdown": stats.knockdown}),
    ]
    levels = capacity.fatigue_levels(fighter)
    return lines + ([f"{counted(levels, 'level')} of fatigue"] if levels else [])


def _weapons(scene: Scene, fighter: Fighter) -> list[str]:
    tables, stats, lines = scene.tables, fighter.stats, []
    bonus = signed(stats.melee_damage) if stats.melee_damage else ""
    for key, line in stats.weapons.items():
        if not (weapon := tables.weapons.get(key)):
            continue
        in_hand = " (in hand)" if key == fighter.sheet.held and not weapon.natural else ""
        damage = f"{plain(weapon.damage)}{bonus} {weapon.damage_type.title()}"
        lines.append(
            f"**{plain(weapon.name)}**{in_hand}: attack {line.attack},"
            f" defence {line.defence}, {'no damage' if weapon.is_harmless else damage},"
            f" initiative {line.initiative}"
        )
    if shield := tables.shields.get(fighter.sheet.shield):
        lines.append(
            f"**{plain(shield.name)}**: attack {signed(shield.attack)}, defence {signed(shield.defence)},"
            f" initiative {signed(shield.initiative)}"
        )
    return lines


def _missiles(scene: Scene, fighter: Fighter) -> list[str]:
    tables, sheet, lines = scene.tables, fighter.sheet, []
    for key, line in fighter.stats.weapons.items():
        if missile := tables.missiles.get(key):
            ammunition = tables.ammunition[missile.ammunition].name.lower()
            stock = f"{missiles.shots_left(fighter, missile)} {ammunition}"
            rate = missiles.rate_of(sheet, tables, key)
            lines.append(
                f"**{plain(missile.name)}**{' (in hand)' if key == sheet.held else ''}: {plain(stock)},"
                f" {missile.damage_type.title()}, initiative {line.initiative}"
                + (f", a shot every {rate} actions" if rate > 1 else "")
            )
            for band, (yards, damage) in enumerate(zip(missile.ranges, missile.damage, strict=True)):
                chance = missiles.shot_chance(scene, fighter, None, Attack(weapon=key), band).total
                lines.append(f"To {yards} yd: **{number(chance)}**, {plain(damage)}")
    return lines


def _spells(scene: Scene, fighter: Fighter) -> list[str]:
    sheet, lines = fighter.sheet, []
    for key in sheet.spells:
        spell, cast = scene.tables.spells[key], Cast(spell=key)
        figures = [f"{spells.cost_of(sheet, scene.tables, cast)} EP", counted(spell.actions, "action")]
        if spell.range:
            figures.append(f"{spell.range} ft")
        if material := materials.needed(scene.tables, cast):
            figures.append(f"{plain(material)} ({materials.carried(sheet, material):,} carried)")
        chance = spells.casting_chance(scene, fighter, cast).total
        lines.append(f"{plain(spell.name)} **{number(chance)}**: {', '.join(figures)}")
    if sheet.pouch and any(scene.tables.spells[key].material for key in sheet.spells):
        lines.append(f"Pouch: odds and ends for {counted(sheet.pouch, 'casting')}, in place of any material")
    casting = _figures({"Casting initiative": fighter.stats.casting_initiative, "Criticals": sheet.criticals})
    return [*lines, casting] if lines else []


def _movement(scene: Scene, fighter: Fighter) -> list[str]:
    stats, armour = fighter.stats, scene.tables.armour[scene.tables.armour_of(fighter.sheet)]
    return [
        plain(armour.name)
        + (f", carrying {stats.carried} lb" if stats.carried or not armour.natural else ""),
        _figures({pace.title(): f"{feet} ft" for pace, feet in stats.paces.items()}),
        _figures(
            {
                "Load": stats.load,
                "Overhead lift": stats.overhead_lift,
                "Dead lift": stats.dead_lift,
                "Move ratio": stats.move_ratio,
            }
        ),
    ]


def _skills(scene: Scene, fighter: Fighter) -> list[str]:
    tables, sheet, lines = scene.tables, fighter.sheet, []
    if sheet.skills:
        lines.append(_figures({plain(tables.skill_name(key)): score for key, score in sheet.skills.items()}))
    for key, practice in sheet.practice.items():
        needed = training.practice_needed(tables, sheet, key)
        ready = ", **ready to advance**" if practice >= needed else ""
        lines.append(f"{plain(tables.skill_name(key))}: {practice} of {needed} practice{ready}")
    return lines
