"""The rules as they are met in play."""

import re

from tests.support.table import labels_of, text_of


async def test_in_the_shoot_out_the_wizard_varies_its_spells_and_the_archer_is_asked_to_dodge(table):
    table.script(attack=[99] * 40, cast=[50] * 40)
    await table.slash(table.ann, "fight", scenario="shoot-out", character="archer")
    offered = []
    for _ in range(12):
        labels = labels_of(table.last)
        if "Rematch" in labels:
            break
        offered += labels
        await table.ann.click(table.last, label=labels[0])

    story = "\n".join(map(text_of, table.public()))
    assert any(label.startswith("Dodge ·") for label in offered)
    assert len(set(re.findall(r"casts (\w+)", story))) > 1
