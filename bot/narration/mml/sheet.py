"""An MML character sheet, section by section."""

from bot.narration.text import counted, number, plain, signed
from rules.mml import body
from rules.mml.sheet import PRIMARIES
from rules.mml.state import Fighter, Scene
from rules.names import spoken


def sections(scene: Scene, fighter: Fighter) -> list[tuple[str, str]]:
    titled = {
        "Attributes": _attributes(scene, fighter),
        "Hit points": _hit_points(fighter),
        "Weapons": _weapons(scene, fighter),
        "Armour and movement": _movement(scene, fighter),
        "Skills": _skills(scene, fighter),
    }
    return [(title, "\n".join(lines)) for title, lines in titled.items() if lines]


def _figures(figures: dict[str, object]) -> str:
    return " · ".join(f"{name}\N{NO-BREAK SPACE}**{figure}**" for name, figure in figures.items())


def _attributes(scene: Scene, fighter: Fighter) -> list[str]:
    sheet, stats = fighter.sheet, fighter.stats
    return [
        f"{plain(scene.tables.races[sheet.race].name)}, {'female' if sheet.female else 'male'}",
        _figures({key.title(): getattr(sheet.attributes, key) for key in PRIMARIES}),
        _figures(
            {
                "Willpower": stats.willpower,
                "Perception": stats.perception,
                "System Strength": stats.system_strength,
                "Fitness": stats.fitness,
                "EP": stats.ep,
            }
        ),
    ]


def _hit_points(fighter: Fighter) -> list[str]:
    stats, wounds = fighter.stats, fighter.sheet.wounds
    parts: dict[str, object] = {
        plain(
            spoken(part).capitalize()
        ): f"{number(most - wounds[part].damage)}/{most} ({level.name.lower()})"
        if (level := body.level_at(fighter, part))
        else most
        for part, most in stats.hit_points.items()
    }
    lines = [
        _figures(parts),
        _figures({"Multiple Wounds": stats.multiple_wounds, "Knockdown": stats.knockdown}),
    ]
    levels = body.fatigue_levels(fighter)
    return lines + [f"{counted(levels, 'level')} of fatigue"] * bool(levels)


def _weapons(scene: Scene, fighter: Fighter) -> list[str]:
    tables, stats, lines = scene.tables, fighter.stats, []
    bonus = signed(stats.melee_damage) if stats.melee_damage else ""
    for key, line in stats.weapons.items():
        weapon = tables.weapons[key]
        lines.append(
            f"**{plain(weapon.name)}**{' (in hand)' * (key == fighter.sheet.held)}: attack {line.attack},"
            f" defence {line.defence}, {plain(weapon.damage)}{bonus} {weapon.damage_type.title()},"
            f" initiative {line.initiative}"
        )
    if shield := tables.shields.get(fighter.sheet.shield):
        lines.append(
            f"**{plain(shield.name)}**: attack {signed(shield.attack)}, defence {signed(shield.defence)},"
            f" initiative {signed(shield.initiative)}"
        )
    return lines


def _movement(scene: Scene, fighter: Fighter) -> list[str]:
    stats = fighter.stats
    return [
        f"{plain(scene.tables.armour[fighter.sheet.armour].name)}, carrying {stats.carried} lb",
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
    named, skills = scene.tables.skill_names, fighter.sheet.skills
    figures = _figures(
        {plain(named.get(key, spoken(key).capitalize())): score for key, score in skills.items()}
    )
    return [figures] if skills else []
