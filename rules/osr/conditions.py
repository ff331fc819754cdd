"""The conditions that the rules of OSR name, besides those in `rules.fight.conditions`."""

from rules.fight.conditions import ConditionName

ASLEEP = ConditionName("asleep")
BARRIER = ConditionName("barrier")
BRACED = ConditionName("braced")
BURNING = ConditionName("burning")
CHARGING = ConditionName("charging")
DISARMED = ConditionName("disarmed")
ENCLOSED = ConditionName("enclosed")
FLANK = ConditionName("flank")
FLANKED = ConditionName("flanked")
LEDGE = ConditionName("ledge")
MOUNTED = ConditionName("mounted")
NARROW = ConditionName("narrow")
REAR = ConditionName("rear")
RELOADING = ConditionName("reloading")
ROUTED = ConditionName("routed")
SECOND_RANK = ConditionName("second-rank")
SHIELD_WALL = ConditionName("shield-wall")
