"""The wording of 3rd's events. It varies with the dice themselves, so a retelling is the same."""

from bot.narration.story import Story, rounds_played, tell
from bot.narration.text import counted, number, percent, plain
from bot.narration.third import wording
from rules.names import listed
from rules.third import events
from rules.third.character import experience
from rules.third.roll import Throw
from rules.third.round import rounds
from rules.third.sheet import UNARMED
from rules.third.state import Fight
from rules.third.tables import Tables

_ORDER = "Order: "
_STROKES = {
    "cutting": ("slashes at", "hews at", "cuts at", "swings at"),
    "piercing": ("lunges at", "stabs at", "thrusts at"),
    "crushing": ("hammers at", "swings at", "lays into"),
    "shoot": ("lets fly at", "looses at", "takes a shot at"),
    "spell": ("casts {} at", "aims {} at", "unleashes {} on"),
    "bite": ("snaps at", "springs at"),
    "claws": ("rakes at", "tears at"),
    "sting": ("jabs its sting at", "whips its sting at"),
    "tusks": ("hooks its tusks at", "barrels into"),
    "hooves": ("rears and strikes at", "lashes a hoof at"),
    "tail": ("sweeps its tail at", "lashes its tail at"),
    "coils": ("throws a coil round", "winds itself about"),
    "web": ("flings a web at", "casts sticky strands at"),
    "spark": ("crackles at", "darts at"),
    "wail": ("keens at", "shrieks at"),
    "hurling": ("sends a stone flying at", "hurls whatever is loose at"),
    "chill-touch": ("lays a cold hand on", "reaches for"),
    UNARMED: ("throws a punch at", "kicks at"),
}
_BEASTLY = ("goes for", "lunges at")
_EDGES = {"": "", "flank": " from the flank", "rear": " from behind", "cover": ", who has cover"}
_HELD = ("turned aside", "no way through", "no harm done", "it comes to nothing")
_BLOWS = (
    (0.5, ("a terrible blow", "a shattering blow")),
    (0.25, ("a heavy blow", "a telling blow")),
    (0.1, ("a solid blow", "it strikes home")),
    (0, ("a graze", "barely a scratch")),
)
_WAITS = {
    "aim": "takes aim at {target}: a Bonus to the next Shoot!",
    "dodge": "goes on guard: a Bonus to Defend!",
    "flee": "turns and flees",
    "inactive": "is Inactive, and does nothing",
    "observe": "watches and waits",
    "pass": "holds back",
    "rest": "takes a breath",
    "stand": "gets up",
    "stunt": "attempts the stunt",
    "stay": "can go no farther that way",
}


def _tables(story: Story) -> Tables:
    tables = story.encounter.tables
    assert isinstance(tables, Tables)
    return tables


def _is_beast(story: Story, who: str) -> bool:
    return story.encounter.fight.fighters[who].sheet.nature.beast


def _varied(options: tuple[str, ...], throw: Throw) -> str:
    return options[sum(throw.faces) % len(options)]


def _rolled(story: Story, who: str, roll: str, throw: Throw) -> str:
    """Put a Roll! in the details, and return it as the story may tell it: "Strike! **12** and 1 bonus"."""
    story.detail(who, f"{roll} {wording.worked(throw, _tables(story).value)}")
    return roll + story.figures(who, f" {wording.result(throw)}{wording.helped_by(throw)}")


def _show_the_dice(story: Story, who: str, throw: Throw) -> None:
    """Outside a fight there is no Details button, so the story itself has the dice."""
    if not story.encounter.fight.round and story.knows(who):
        story.aside(f"↳ {wording.dice_for(throw, _tables(story).value)}")


@tell.register
def _(event: events.OrderRolled, story: Story) -> None:
    story.detail(event.who, f"Mind Roll! for the order: {wording.worked(event.throw, _tables(story).value)}")
    placed = story.name(event.who) + story.figures(event.who, f" ({event.throw.result})")
    lines = story.chapters[-1].lines
    if event.late:
        story.aside(f"{placed} takes a place in the order.")
    elif lines and lines[-1].startswith(_ORDER):
        story.add(f", {placed}")
    else:
        story.aside(_ORDER + placed)


@tell.register
def _(event: events.TurnBegan, story: Story) -> None:
    # After a turn that nobody saw, this line is all there is to carry the next player's buttons.
    if not story.lines and event.who in story.encounter.fight.prompts:
        story.aside(f"**{story.name(event.who)}** is next.")
    story.begin_action()


@tell.register
def _(event: events.Waited, story: Story) -> None:
    wary = event.doing == "dodge" and _is_beast(story, event.who)
    doing = "hangs back, wary: a Bonus to Defend!" if wary else _WAITS[event.doing]
    story.say(f"**{story.name(event.who)}** {doing.format(target=story.name(event.target))}")


@tell.register
def _(event: events.Drew, story: Story) -> None:
    weapon = _tables(story).weapons[event.weapon]
    phrase = f"{'turns to' if weapon.natural else 'readies'} the {plain(weapon.name.lower())}"
    story.say(f"**{story.name(event.who)}** {'raises bare fists' if event.weapon == UNARMED else phrase}")


@tell.register
def _(event: events.Attacked, story: Story) -> None:
    tables, name = _tables(story), story.name(event.who)
    means = tables.spells[event.means] if event.roll == "spell" else tables.weapons[event.means]
    rolled = _rolled(story, event.who, wording.ROLLS[event.roll], event.throw)
    if not event.target:
        story.aside(f"**{name}** · {plain(means.name)}: {rolled}")
        _show_the_dice(story, event.who, event.throw)
        return
    own = None if event.roll == "spell" else _STROKES.get(event.means)
    strokes = own or _STROKES.get(event.roll) or _STROKES.get(means.damage_type)
    if event.charge:
        strokes = ("charges at", "bears down on")
    elif event.means == UNARMED and _is_beast(story, event.who):
        strokes = _BEASTLY
    stroke = _varied(strokes or ("reaches for", "lashes out at"), event.throw).format(plain(means.name))
    target = story.name(event.target) + _EDGES[event.edge]
    story.say(f"**{name}** {stroke} {target}{story.figures(event.who, f': {rolled}')}")


@tell.register
def _(event: events.Defended, story: Story) -> None:
    rolled = _rolled(story, event.who, "Defend!", event.throw)
    if not event.target:
        story.aside(f"**{story.name(event.who)}** · {rolled}")
        _show_the_dice(story, event.who, event.throw)
        return
    story.say((f"{story.name(event.who)} is Inactive. " if event.inactive else "") + rolled)
    if not event.damage:
        story.add(f"{story.figures(event.who, ':', ' holds:')} {_varied(_HELD, event.throw)}")
    elif not story.knows(event.who):
        story.add(" fails")


@tell.register
def _(event: events.HitsTaken, story: Story) -> None:
    kind = plain(_tables(story).damage_types[event.damage_type].name.lower()) if event.damage_type else ""
    if event.immune:
        trait, sums = f" (immune to {kind})", ", Immunity"
    else:
        traits = [f"resists {kind}"] if event.resistance else []
        if event.vulnerable:
            traits.append(f"vulnerable to {kind}")
        if event.armour:
            traits.append(f"armour {event.armour}")
        trait = f" ({', '.join(traits)})" if traits else ""
        sums = f" − Resistance {event.resistance}" if event.resistance else ""
        if event.armour:
            sums += f" − armour {event.armour}"
        if event.vulnerable:
            sums += ", Vulnerability"
    standing = f"{event.total} in all, of Creature {event.creature}"
    story.detail(
        event.who, f"{kind} Damage {event.damage}{sums}: {wording.hits(event.hits)}, {standing}".lstrip()
    )
    if not event.target:
        taken = f"takes **{wording.hits(event.hits)}**{trait}: {standing}"
        seen = f"is {wording.harm(event.total, event.creature)}" if event.hits else "is unharmed"
        story.aside(f"**{story.name(event.who)}** {story.figures(event.who, taken, seen)}.")
    elif event.hits:
        blows = next(blows for share, blows in _BLOWS if event.hits > share * event.creature)
        counted_hits = story.figures(event.who, f"**{wording.hits(event.hits)}**, ")
        story.add(f": {counted_hits}{blows[event.total % len(blows)]}{trait}")
    else:
        story.add(f": no Hits{trait}")


@tell.register
def _(event: events.NerveTested, story: Story) -> None:
    worked = wording.worked(event.throw, _tables(story).value)
    story.detail(event.who, f"Spirit Roll! for the side’s nerve, against {event.rating}: {worked}")
    verdict = "rallies the rest" if event.held else "panics and starts a **rout**"
    story.aside(f"**{story.name(event.who)}** {verdict}.")


@tell.register
def _(event: events.Healed, story: Story) -> None:
    name = story.name(event.who)
    if event.regenerated:
        story.say(
            f"The wounds of **{name}** close{story.figures(event.who, f' by {wording.hits(event.hits)}')}"
        )
    elif event.hits:
        healed = f"heals **{wording.hits(event.hits)}**, and has {event.total or 'none'} left"
        story.aside(f"**{name}** {story.figures(event.who, healed, 'looks better')}.")
    else:
        story.aside(f"**{name}** has no Hits to heal.")


@tell.register
def _(event: events.Mended, story: Story) -> None:
    spell = plain(_tables(story).spells[event.spell].name)
    on = f" on {story.name(event.target)}" if event.target not in ("", event.who) else ""
    rolled = story.figures(event.who, f": {_rolled(story, event.who, 'Spell!', event.throw)}")
    story.say(f"**{story.name(event.who)}** casts {spell}{on}{rolled}")


@tell.register
def _(event: events.PastHealing, story: Story) -> None:
    story.aside(f"**{story.name(event.who)}** is Dead, and past healing.")


@tell.register
def _(event: events.ManaSpent, story: Story) -> None:
    spent = f"spends {event.mana} Mana, and has {event.left} left"
    story.detail(event.who, spent)
    if not story.encounter.fight.round and story.knows(event.who):
        story.aside(f"↳ {story.name(event.who)} {spent}")


@tell.register
def _(event: events.ManaChanged, story: Story) -> None:
    change = "loses" if event.mana < 0 else "regains"
    told = story.figures(event.who, f"{abs(event.mana)} Mana, and has {event.left}", "Mana")
    story.aside(f"**{story.name(event.who)}** {change} {told}.")


@tell.register
def _(event: events.Rested, story: Story) -> None:
    name = story.name(event.who)
    if not event.nights:
        short = number(round(event.hours_short, 2))
        story.aside(f"**{name}** rests. A night’s rest takes {short} more hour{'s' if short != '1' else ''}.")
        return
    gains = [f"heals {wording.hits(event.hits)} ({event.total or 'none'} left)"] if event.hits else []
    if event.mana:
        gains.append(f"regains {event.mana} Mana")
    gained = story.figures(event.who, f": {listed(gains)}") if gains else ""
    story.aside(f"**{name}** rests for {counted(event.nights, 'night')}{gained}.")


@tell.register
def _(event: events.Challenged, story: Story) -> None:
    tables = _tables(story)
    row = tables.proficiencies.get(event.what)
    roll = (
        f"{plain(row.name) if row else event.what.capitalize()} {'Saving Roll!' if event.saving else 'Roll!'}"
    )
    story.aside(f"**{story.name(event.who)}** · {_rolled(story, event.who, roll, event.throw)}")
    if event.rating is not None:
        challenge = f"Static Challenge {event.rating}"
        if event.active:
            challenge = f"Challenge {event.rating}, which rolls {event.active.result}"
        verdict = ("saved" if event.saving else "overcome") if event.overcome else "failed"
        odds = story.figures(event.who, f" ({percent(event.odds)} chance)")
        story.aside(f"Against {challenge}: **{verdict}**{odds}")
    _show_the_dice(story, event.who, event.throw)
    if event.active:
        story.detail(event.who, f"the Challenge: {wording.worked(event.active, tables.value)}")


@tell.register
def _(event: events.Advanced, story: Story) -> None:
    what = plain(event.what)
    phrase = (
        f"raises {what} to **{event.rating}**"
        if event.rating > 1
        else f"gains **{what}{' 1' if event.rating else ''}**"
    )
    paid = f" for {event.cost} experience, and has {event.left} left" if event.cost else ""
    if event.supernatural:
        paid += f", and gives up {experience.spirit_price(_tables(story))} for good"
    story.aside(f"**{story.name(event.who)}** {story.figures(event.who, phrase + paid, 'grows stronger')}.")


@rounds_played.register
def _(fight: Fight) -> int:
    # A turn leaves no mark, so a fight that is won in the round's first turn is taken to be won by it.
    first = next((key for key in fight.order if rounds.has_turns(fight, key)), "")
    called_off = fight.outcome is not None and fight.outcome.reason == "called-off"
    return max(0, fight.round - 1) if called_off and fight.turn == first else fight.round
