"""Launch Lanista so that it sends itself SIGKILL at the moment of an adventure that `DIE` names."""

import os
import signal

from tests.wire.launch import point_at_loopback


def die_before(owner, name, is_due):
    function = getattr(owner, name)

    def fatal(self, first, *rest, **options):
        if is_due(first):
            os.kill(os.getpid(), signal.SIGKILL)
        return function(self, first, *rest, **options)

    setattr(owner, name, fatal)


if __name__ == "__main__":
    from bot.cli import main
    from bot.encounters.manager import Encounters
    from bot.messaging.delivery import Delivery
    from bot.store.encounters import EncounterStore

    moments = {
        "before a fight opens": (Encounters, "start", lambda request: True),
        "before its end is stored": (EncounterStore, "append_all", lambda s: s[-1].encounter.fight.outcome),
        "before its end is told": (Delivery, "post", lambda encounter: encounter.fight.outcome),
    }
    die_before(*moments[os.environ["DIE"]])
    point_at_loopback()
    main()
