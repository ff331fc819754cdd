from types import ModuleType

from rules.fight.events import Event, Joined, Opened
from rules.osr import SYSTEM


def test_events_that_a_module_only_re_exports_are_found_once():
    first, second = ModuleType("first"), ModuleType("second")
    vars(first).update(Event=Event, Joined=Joined)
    vars(second).update(Joined=Joined, Opened=Opened)

    class Game(type(SYSTEM)):
        event_modules = (first, second)

    assert Game().event_types() == [Joined, Opened]
