"""The weights that the standard bots play by. Each game draws its own, so that a rate is not one script's accident.

Unless it says otherwise a weight is in points, of which 100 are one AP of progress at a pace of 100.
"""

from typing import Final, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.stealers.bots.aims import BURN, ESCAPE, GUARD
from engine.stealers.bots.atlas import SYMMETRIES
from engine.stealers.bots.task_routes import ROUTES, SHELTERED, SHORTEST
from engine.stealers.rules.board import FAR, NONE

USUAL_SPREAD: Final[i64] = 100


@final
class Dial:
    """Draws weights. `spread` is in percent of each weight's usual spread."""

    def __init__(self, stream: Stream, spread: i64) -> None:
        self.stream = stream
        self.spread = spread

    def about(self, middle: i64, percent: i64) -> i64:
        """From `percent` above the middle to as many times below it."""
        factor = 100 + self.stream.below(percent * self.spread // 100 + 1)
        return (middle * factor + 50) // 100 if self.stream.below(2) == 0 else (middle * 100 + factor // 2) // factor

    def sometimes(self, percent: i64) -> bool:
        return self.stream.below(100) < percent

    def _is_daring(self) -> bool:
        """Only the wider plans that `expert` tries ever are."""
        return self.spread > USUAL_SPREAD and self.sometimes(50)

    def about_or_up_to(self, middle: i64, percent: i64, most: i64) -> i64:
        return self.stream.below(most + 1) if self._is_daring() else self.about(middle, percent)


@final
class MarineStyle:
    def __init__(self, dial: Dial) -> None:
        self.symmetry = dial.stream.below(SYMMETRIES)
        self.daring: i64 = 100  # percent; `expert` may hold back or go all out for a turn
        self.route = dial.stream.below(ROUTES) if dial.sometimes(70) else SHORTEST
        self.leaning = dial.stream.bits()  # which way to win is tried, when two are about as quick
        self.rallies = dial.sometimes(75)  # digs in together, not each at the nearest post
        self.post_route = SHELTERED if dial.sometimes(60) else SHORTEST
        self.whim = dial.about(20, 50) * dial.spread // 100 + 2

        self.life = dial.about(580, 50)
        self.vital_life = dial.about(2500, 50)
        self.runner_life = dial.about(1700, 50)

        self.burn_pace = dial.about(150, 20)  # percent: the worth of a runner's progress, by his task
        self.escape_pace = dial.about(140, 20)
        self.hold_pace = dial.about(200, 20)
        self.guard_pace = dial.about(100, 20)
        self.escort_pace = dial.about(90, 30)  # and of an escort's, ahead of his runner
        self.rear_pace = dial.about(36, 50)  # and behind
        self.post_pace = dial.about(40, 50)
        self.hunt_pace = dial.about(75, 30)
        self.nerve = dial.about(27, 50)  # percent more daring for each turn without progress

        self.lead = dial.about(450, 50)  # how far an escort goes ahead of his runner
        self.unescorted = dial.about(100, 50)  # for a runner who takes the lead into a corridor
        self.yields = dial.about(90, 50)  # escorts this far behind him go first, where there is room
        self.contact = dial.about(12, 50)  # a Marine goes earlier for each step that an enemy is nearer
        self.in_the_way = dial.about(1100, 50)
        self.make_room = dial.about(80, 30)  # for each step away from a Marine who must get by
        self.leash = dial.about(5, 30)  # steps from his runner, beyond which an escort pays `straying`
        self.straying = dial.about(25, 50)

        self.runner_cp = dial.about(80, 50)  # the price of a CP
        self.escort_cp = dial.about(175, 50)
        self.tense_within = dial.about(10, 20)  # steps
        self.reserve = dial.about(480, 50) // 100  # with a Stealer that near, the last so many CP cost more
        self.reserved_cp = dial.about(350, 50)
        self.cp_trust = min(dial.about(90, 30), 100)  # percent: that CP will be left for his interrupts

        self.kill = dial.about(2000, 50)
        self.quota_kill = dial.about(2100, 50)
        self.post_kill = dial.about(170, 50)  # when the Marines only have to hold out
        self.blip_fear = dial.about(68, 30)  # percent of a blip's average strength
        self.block = dial.about(13, 30)  # percent of the harm behind him that his body stops
        self.cover = dial.about(8, 40)  # and that each square under his overwatch does
        self.unmoved = dial.about(16, 50)  # percent of the care for a Marine who has yet to move
        self.foresight = dial.about(18, 50)  # and for the square that a runner is about to reach
        self.ambush = dial.about(9, 50)  # percent of a kill's worth, for one that overwatch may make
        self.wary = dial.about(15, 50)  # for each open side
        self.post_wary = dial.about(120, 50)
        self.fuel = dial.about(95, 60)  # the price of a flamer's shot
        self.door = dial.about(220, 50)  # the harm that closing a door must save

        self.scattered = dial.about(16, 30)  # steps between fighters, beyond which they always rally
        self.huddle = dial.about(2, 30)  # steps from the post at which they rally
        self.choosy = dial.about(420, 50)  # percent: how much that post's quality counts against the walk
        self.grace = dial.about(6, 40)  # turns to wait for the Stealers before the kills must keep pace
        self.outnumbered = dial.about(5, 50)  # with so many Stealers near, nobody goes hunting
        self.late_hunt = dial.about(400, 50)  # percent more daring for hunters, in the second half of the time
        self.standoff = dial.about(6, 30)  # squares from a hunted Stealer
        self.lurker_detour = dial.about(6, 30)  # steps that a hunter goes further for an enemy on the board
        self.crowd_detour = dial.about(10, 30)  # and for one that no other hunter is after

    def pace_for(self, task: i64) -> i64:
        """A runner's, by the sort of his task."""
        if task == BURN:
            return self.burn_pace
        return self.escape_pace if task == ESCAPE else self.guard_pace if task == GUARD else self.hold_pace


@final
class StealerStyle:
    def __init__(self, dial: Dial) -> None:
        self.symmetry = dial.stream.below(SYMMETRIES)
        self.leaning = dial.stream.bits()  # which entry points it likes
        self.whim = dial.about(15, 50) * dial.spread // 100 + 2
        self.sentries = 1 + dial.stream.below(2) if dial.sometimes(25) else 0

        self.life = dial.about(380, 50)
        self.prey = dial.about(1100, 40)
        self.vital_prey = dial.about(7000, 40)
        self.pace = dial.about(32, 40)  # for a step towards its goal
        self.in_arc = dial.about(830, 50)  # for ending its move where a Marine can shoot it
        self.in_sight = dial.about(200, 50)
        self.cp_fear = dial.about(5, 50)  # percent: to be shot in an interrupt, at each step in an arc
        self.vital_pull = dial.about(5, 50)  # steps that it goes further for the vital Marine
        self.marine_speed = dial.about(75, 30)  # percent of its own, when it plans to cut them off

        self.pack = dial.about_or_up_to(11, 60, 24)  # so many Stealers near the Marines charge together
        self.patience = dial.about(5, 60)  # as do any, after so many turns without an attack
        self.quota_pack = dial.about(22, 60)  # the same two, when the Marines need kills
        self.quota_patience = dial.about(9, 60)
        self.rush_pack = dial.about_or_up_to(2, 60, 24)  # and when they need only wait
        self.rush_patience = dial.about_or_up_to(1, 60, 6)
        self.charge_pace = dial.about_or_up_to(100, 50, 200)  # percent of `pace` that a charge gains, dead or alive
        self.charge_care = dial.about_or_up_to(12, 0, 100)  # percent of its usual care that is left in a charge
        self.last_turns = dial.about_or_up_to(3, 0, 6)  # in which they charge Marines who need only wait
        self.cut_off = dial.about(4, 30)  # steps from the Marines, beyond which it heads them off
        self.convert_range = dial.about_or_up_to(24, 30, 24)

        self.entry_whim = dial.about(250, 50) * dial.spread // 100
        self.entry_ahead = dial.about(430, 50)  # for an entry point that can cut the Marines off
        self.entry_queue = dial.about(190, 50)  # for each lurker there
        self.entry_watched = dial.about(420, 50)

        # The rest is for `expert`, whose schemes set it.
        self.is_cunning = False
        self.stalks = False  # near the Marines it weighs every facing, too
        self.zero_hour: i64 = 0  # if not 0, they hold back until this turn, and charge from then on
        self.favourite_entry: i64 = NONE
        self.unveils_within: i64 = FAR  # a blip that can keep pace stays one, unless it would stop this near a Marine
        self.in_line: i64 = 0  # for ending its move where a Marine would see it if he turned, or the way were clear
        self.in_flame: i64 = 0  # or in a section that a flamer points at
        self.bunched: i64 = 0  # and for each other piece in that section, near the Marines
        self.waywardness: i64 = 0  # percent: how far an instinct strays from its first choice
        self.in_wait: i64 = 0  # won by ending unseen, within a few steps of them
