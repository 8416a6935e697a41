"""What a bot plays by. `standard` draws one scheme for a game; `expert` tries variations on its own in every turn."""

from typing import Final, final

from mypy_extensions import i64

from engine.stealers.bots.style import Dial, MarineStyle, StealerStyle
from engine.stealers.rules.board import FAR, NONE

# Postures: that of `standard`, then four of the Stealers', which are cunning, and one of the Marines'.
PLAIN: Final[i64] = 0
AMBUSH: Final[i64] = 1  # against Marines on the march: gather out of every line of sight, and stay out of the flames
STORM: Final[i64] = 2  # against those who need only hold out: press as close as can be
STARVE: Final[i64] = 3  # against those who need kills: give them none, and make them come looking
SIEGE: Final[i64] = 4  # against those who need only last: play by the instinct that was learnt for that
DUG_IN: Final[i64] = 5  # when they need only last: no kill is worth a risk

SPREAD_OUT: Final[i64] = -2  # as an `entry`: rather another than a queue


@final
class Scheme:
    """`seed` and `spread` stand for a style, and every whim that follows. The rest is laid over that style."""

    def __init__(self, seed: i64, spread: i64) -> None:
        self.seed = seed
        self.spread = spread
        self.daring: i64 = 100
        self.posture = PLAIN
        self.zero_hour: i64 = 0
        self.entry: i64 = NONE
        self.unveils_within: i64 = FAR
        self.in_flame: i64 = 0
        self.sentries: i64 = 0
        self.waywardness: i64 = 5

    def clone(self) -> "Scheme":
        twin = Scheme(self.seed, self.spread)
        twin.daring = self.daring
        twin.posture = self.posture
        twin.zero_hour = self.zero_hour
        twin.entry = self.entry
        twin.unveils_within = self.unveils_within
        twin.in_flame = self.in_flame
        twin.sentries = self.sentries
        twin.waywardness = self.waywardness
        return twin

    def marine_style(self, dial: Dial) -> MarineStyle:
        style = MarineStyle(dial)
        style.daring = self.daring
        if self.posture == DUG_IN:
            style.runner_life *= 3
            style.post_kill //= 3
            style.post_pace = style.post_pace * 3 // 4
        return style

    def stealer_style(self, dial: Dial) -> StealerStyle:
        style = StealerStyle(dial)
        if self.posture == PLAIN:
            return style
        style.is_cunning = True
        style.stalks = self.posture != STORM  # which gains a storm less than the rollouts that it costs
        style.zero_hour, style.unveils_within, style.sentries = self.zero_hour, self.unveils_within, self.sentries
        style.favourite_entry, style.waywardness = self.entry, self.waywardness
        if self.entry == SPREAD_OUT:
            style.entry_queue *= 4
        if self.posture == STORM:
            style.pace *= 2
            style.in_wait, style.in_line = 70, -40
        elif self.posture == AMBUSH:
            style.pack *= 2
            style.marine_speed = style.marine_speed * 7 // 8
            style.in_wait, style.in_line, style.in_flame, style.bunched = 30, 40, 60, 17
        elif self.posture == STARVE:
            style.pace = style.pace * 3 // 8
            style.quota_pack *= 3
            style.quota_patience *= 4
            style.in_line, style.in_flame = 100, 50
        style.in_flame += self.in_flame
        return style
