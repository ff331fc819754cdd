"""The figures that the rules use."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.mml.cells import Amount, Positive
from rules.mml.sheet import MOST_SKILL


class Values(Struct, frozen=True):
    """The `numbers` table, which says what each one means."""

    second_action: Positive
    changed_action: int
    repeated_defence: int
    moving: int
    observing_defence: int
    reach: Positive
    from_behind: int
    escape_distance: int
    blunt_trauma_divisor: Positive
    major_skill: int
    major_initiative: int
    disabling_skill: int
    disabling_initiative: int
    fatigue_skill: int
    fatigue_initiative: int
    fatigued_fitness: int
    rest_rounds: int
    out_rounds: int
    out_disabled_parts: int
    heal_minor_days: Positive
    heal_disabling_days: Positive
    heal_mortal_days: Positive
    most_move_ratio: float
    most_move_initiative: int
    melee_damage_load: int
    melee_damage_step: Positive
    nights_rest: int
    attribute_points: int
    least_attribute: int
    most_attribute: int
    least_stature: int
    most_stature: int
    skill_points: int
    most_skill: int
    first_aim: int
    second_aim: int
    observed_shot: int
    pop_up_attack: int
    pop_up_target: int
    repeated_dodge: int
    level_harder: int
    without_physical: int
    without_spoken: int
    without_substantive: int
    least_ep: int
    low_ep: float
    ep_recovery_divisor: Positive
    tome: int
    healing_percent: int = 0
    potency_step: int = -2
    bulk_divisor: Positive = 3
    morale_group: Positive = 3
    morale_losses: float = 0.33
    morale_step: int = -2
    from_the_flank: int = -10
    cover: int = -20
    charge_feet: Positive = 20
    galloping_cast: int = 2
    skill_step: Positive = 2
    practice_base: Positive = 4
    practice_divisor: Positive = 4
    critical_practice: Amount = 3
    most_practice: Amount = 30
    practice_xp: Positive = 10
    training_days: Amount = 2
    most_trained: Amount = 40
    most_grown: Annotated[int, Meta(ge=0, le=MOST_SKILL)] = 100
    mark_percent: Annotated[int, Meta(ge=0, le=100)] = 50
    first_aid_die: Positive = 4
