"""The weights that the standard bots play by. Each game draws its own, so that a rate is not one script's accident.

Unless it says otherwise a weight is in points, of which 100 are one AP of a runner's progress.
"""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.stealers.bots.atlas import SYMMETRIES
from engine.stealers.bots.routes import ROUTES, SHELTERED, SHORTEST


@final
class Dial:
    """Draws weights. `spread` is in percent of each weight's usual spread."""

    def __init__(self, stream: Stream, spread: i64, tuning: dict[str, int]) -> None:
        self.stream = stream
        self.spread = spread
        self.tuning = tuning

    def about(self, name: str, middle: i64, percent: i64) -> i64:
        """From `percent` above the middle to as many times below it."""
        if self.tuning:
            middle = self.tuning.get(name, middle)
        factor = 100 + self.stream.below(percent * self.spread // 100 + 1)
        return (middle * factor + 50) // 100 if self.stream.below(2) == 0 else (middle * 100 + factor // 2) // factor

    def sometimes(self, name: str, percent: i64) -> bool:
        return self.stream.below(100) < self.about(name, percent, 0)


@final
class MarineStyle:
    def __init__(self, dial: Dial) -> None:
        self.symmetry = dial.stream.below(SYMMETRIES)
        self.route = dial.stream.below(ROUTES) if dial.sometimes("detour", 70) else SHORTEST
        self.leaning = dial.stream.bits()  # which way to win is tried, when two are about as quick
        self.rallies = dial.sometimes("rallies", 39)  # digs in together, not each at the nearest post
        self.post_route = SHELTERED if dial.sometimes("roams", 50) else SHORTEST
        self.whim = dial.about("whim", 20, 50) * dial.spread // 100 + 2

        self.life = dial.about("life", 550, 50)
        self.vital_life = dial.about("vital_life", 1900, 50)
        self.runner_life = dial.about("runner_life", 1300, 50)
        self.escort_pace = dial.about("escort_pace", 125, 30)
        self.rear_pace = dial.about("rear_pace", 50, 50)
        self.post_pace = dial.about("post_pace", 50, 50)
        self.lead = dial.about("lead", 280, 50)  # how far an escort goes ahead of his runner
        self.unescorted = dial.about("unescorted", 210, 50)  # for a runner who takes the lead into a corridor
        self.yields = dial.about("yields", 120, 50)  # escorts this far behind him go first, where there is room
        self.in_the_way = dial.about("in_the_way", 860, 50)
        self.leash = dial.about(
            "leash", 6, 30
        )  # steps from his runner, beyond which an escort pays `straying` for each
        self.straying = dial.about("straying", 40, 50)
        self.hunt_pace = dial.about("hunt_pace", 130, 30)

        self.runner_cp = dial.about("runner_cp", 50, 50)  # the price of a CP
        self.escort_cp = dial.about("escort_cp", 100, 50)
        self.reserve = dial.about("reserve", 300, 50) // 100  # with a Stealer near, the last so many CP cost more
        self.reserved_cp = dial.about("reserved_cp", 220, 50)
        self.cp_trust = dial.about("cp_trust", 65, 30)  # percent: that CP will be left for his interrupts
        self.kill = dial.about("kill", 950, 50)
        self.quota_kill = dial.about("quota_kill", 580, 50)
        self.post_kill = dial.about("post_kill", 400, 50)  # when the Marines only have to hold out
        self.blip_fear = dial.about("blip_fear", 80, 30)  # percent of a blip's average strength
        self.block = dial.about("block", 27, 30)  # percent of the harm behind him that his body stops
        self.cover = dial.about("cover", 19, 40)  # and that each square under his overwatch does
        self.unmoved = dial.about("unmoved", 15, 50)  # percent of the care for a Marine who has yet to move
        self.foresight = dial.about("foresight", 30, 50)  # and for the square that a runner is about to reach
        self.ambush = dial.about("ambush", 20, 50)  # percent of a kill's worth, for one that overwatch may make
        self.wary = dial.about("wary", 23, 50)  # for each open side
        self.post_wary = dial.about("post_wary", 180, 50)
        self.fuel = dial.about("fuel", 160, 60)  # the price of a flamer's shot
        self.nerve = dial.about("nerve", 38, 50)  # percent more daring for each turn without progress
        self.standoff = dial.about("standoff", 6, 30)  # squares from a hunted Stealer
        self.grace = dial.about("grace", 4, 40)  # turns to wait for the Stealers before the kills must keep pace


@final
class StealerStyle:
    def __init__(self, dial: Dial) -> None:
        self.symmetry = dial.stream.below(SYMMETRIES)
        self.leaning = dial.stream.bits()  # which entry points it likes
        self.whim = dial.about("s_whim", 20, 50) * dial.spread // 100 + 2
        self.sentries = 1 + dial.stream.below(2) if dial.sometimes("sentries", 35) else 0

        self.life = dial.about("s_life", 450, 50)
        self.prey = dial.about("prey", 1500, 40)
        self.vital_prey = dial.about("vital_prey", 5000, 40)
        self.pace = dial.about("s_pace", 60, 40)  # for a step towards its goal
        self.in_arc = dial.about("in_arc", 350, 50)  # for ending its move where a Marine can shoot it
        self.in_sight = dial.about("in_sight", 150, 50)
        self.cp_fear = dial.about("cp_fear", 10, 50)  # percent: to be shot in an interrupt, at each step in an arc
        self.vital_pull = dial.about("vital_pull", 4, 50)  # steps that it goes further for the vital Marine
        self.marine_speed = dial.about("marine_speed", 75, 30)  # percent of its own, when it plans to cut them off

        self.pack = dial.about("pack", 6, 60)  # so many Stealers near the Marines charge together
        self.patience = dial.about("patience", 3, 60)  # as do any, after so many turns without an attack
        self.charge_pace = dial.about("charge_pace", 100, 50)  # percent of `pace` that a charge gains, dead or alive
        self.convert_range = dial.about("convert_range", 9, 30)

        self.entry_whim = dial.about("entry_whim", 300, 50) * dial.spread // 100
        self.entry_ahead = dial.about("entry_ahead", 500, 50)  # for an entry point that can cut the Marines off
        self.entry_queue = dial.about("entry_queue", 100, 50)  # for each lurker there
        self.entry_watched = dial.about("entry_watched", 400, 50)
