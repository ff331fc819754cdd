"""The conditions that the rules of MML name, besides those in `rules.fight.conditions`."""

from rules.fight.conditions import ConditionName

FUMBLED = ConditionName("fumbled")
GRAPPLED = ConditionName("grappled")
IN_A_PIT = ConditionName("in-a-pit")
OFF_BALANCE = ConditionName("off-balance")
REELING = ConditionName("reeling")
STUNNED = ConditionName("stunned")
UNCONSCIOUS = ConditionName("unconscious")
WATCHFUL = ConditionName("watchful")
WINDED = ConditionName("winded")
