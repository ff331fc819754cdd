import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from bot.narration.mml import anatomy, drawings, figure
from rules.mml import SYSTEM
from rules.mml.grades import Level

POSITIONS = {key: row for key, row in SYSTEM.tables.humanoid.positions.items() if row.part}


def opened(png):
    return Image.open(io.BytesIO(png)).convert("L")


def painted(view):
    """Return a view in which each pixel is the number of the position there, and 0 is off the body."""
    sheet = Image.new("L", (anatomy.WIDTH, anatomy.HEIGHT), 255)
    layers = [(region.outline, int(region.position)) for region in anatomy.regions(view)]
    for outline, shade in [*layers, (anatomy.surround(), 0)]:
        ImageDraw.Draw(sheet).polygon([(x + anatomy.WIDTH / 2, y) for x, y in outline], shade)
    return sheet


def test_every_position_is_numbered_once_inside_its_own_region():
    numbered = []
    for view in anatomy.VIEWS:
        sheet = painted(view)
        for position, _, label in anatomy.regions(view):
            if label:
                assert sheet.getpixel((label[0] + anatomy.WIDTH // 2, label[1] + 1)) == int(position)
                numbered.append(position)

    assert sorted(numbered) == sorted(POSITIONS)
    assert len(numbered) == 46


@pytest.mark.parametrize("view", anatomy.VIEWS)
def test_the_regions_leave_no_gap_in_the_body(view):
    assert painted(view).histogram()[255] == 0


@pytest.mark.parametrize(("view", "side"), [("front", "Right"), ("back", "Left")])
def test_the_left_of_the_picture_is_the_right_of_one_who_faces_you(view, side):
    on_the_left = [r.position for r in anatomy.regions(view) if max(x for x, _ in r.outline) <= 0]

    assert {POSITIONS[position].name.split()[0] for position in on_the_left} == {side}


def test_wound_levels_differ_in_pattern_and_not_only_in_colour():
    def pattern(level):
        chest = opened(figure.draw([figure.Body({"chest": level}, ())])).crop((120, 150, 145, 185))
        ground = ImageStat.Stat(chest).median[0]
        return chest.point(lambda shade: 255 * (abs(shade - ground) > 40))

    for one, other in combinations(map(pattern, Level), 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 10


def test_a_wound_on_the_back_is_marked_on_the_back_of_the_right_body():
    whole, struck = figure.Body({}, ()), figure.Body({}, ("12",))

    before, after = (opened(figure.draw([whole, second])) for second in (whole, struck))

    changed = ImageChops.difference(before, after).point(lambda shade: 255 * (shade > 60))
    assert changed.getbbox()[0] > 0.75 * before.width


@pytest.mark.parametrize("part", sorted({row.part for row in POSITIONS.values()}))
def test_a_wound_colours_the_positions_of_its_part_and_no_others(part):
    whole = figure.Body({}, ())
    before, after = (
        opened(figure.draw([first, whole])) for first in (whole, figure.Body({part: Level.MINOR}, ()))
    )
    changed = ImageChops.difference(before, after)

    coloured = {
        position
        for view, middle in zip(anatomy.VIEWS, (108, 302), strict=True)
        for position, _, label in anatomy.regions(view)
        if label and changed.getpixel((middle + label[0], 21 + label[1]))
    }
    assert coloured == {position for position, row in POSITIONS.items() if row.part == part}


def test_a_picture_leaves_no_trace_in_the_next():
    whole = [figure.Body({}, ())]
    first = figure.draw(whole)

    assert figure.draw([figure.Body({"head": Level.MORTAL}, ("2", "12"))]) != first
    assert figure.draw(whole) == first


def test_every_shipped_body_has_a_diagram():
    assert drawings.bodies() == set(SYSTEM.tables.bodies)


@pytest.mark.parametrize("plan", sorted(drawings.bodies() - {"humanoid"}))
def test_a_creatures_wound_colours_the_numbered_positions_of_its_part_and_no_others(plan):
    positions = SYSTEM.tables.plans[plan, False].positions
    labels = [
        (region.position, (205 + region.label[0], 20 + view.origin[1] + region.label[1]))
        for view in drawings.views(plan)
        for shape in view.shapes
        for region in shape.regions
        if region.label
    ]
    assert sorted(position for position, _ in labels) == sorted(positions)

    whole = figure.Body({}, (), plan)
    before = opened(figure.draw([whole, whole]))
    for part in {row.part for row in positions.values()}:
        after = opened(figure.draw([figure.Body({part: Level.MINOR}, (), plan), whole]))
        changed = ImageChops.difference(before, after)
        coloured = {position for position, label in labels if changed.getpixel(label)}
        assert coloured == {position for position, row in positions.items() if row.part == part}
