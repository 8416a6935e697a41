"""The expert Stealers' guess at how these Marines play, from what they were seen to do.

It keeps a crowd of imagined Marine players. Each plays the Marines' last phase again, and those who have come nearest
to the real one are the opponents in its rollouts. Without it, Marines who have dug in would be expected to move on.
"""

from typing import Final, cast, final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream, derive
from engine.core.runtime.state import NOBODY
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.schemes import Scheme
from engine.stealers.bots.standard import StandardBot
from engine.stealers.bots.style import USUAL_SPREAD
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat, StealersState
from engine.stealers.rules.position import MARINES_PHASE, Position
from engine.stealers.rules.tables import MARINES, STEALERS

_ASTRAY: Final[i64] = 4  # steps: a Marine who is further from where he should be is no worse a miss


@final
class Suspect:
    def __init__(self, seed: i64) -> None:
        self.scheme = Scheme(seed, USUAL_SPREAD)
        self.mood = Mood()
        self.misses: i64 = 0


def _misses_of(suspect: Suspect) -> int:
    return suspect.misses


@final
class Hunch:
    """`marines` and `stealers` are borrowed to play the phases again."""

    def __init__(self, marines: StandardBot, stealers: StandardBot) -> None:
        self.marines = marines
        self.stealers = stealers
        self.suspects: list[Suspect] = []
        self.likeliest: list[Suspect] = []
        self.before: StealersState | None = None  # the game as the Stealers last ended their phase

    def reset(self, crowd: i64, stream: Stream) -> None:
        self.suspects = [Suspect(stream.bits()) for _ in range(crowd)]
        self.likeliest = []
        self.before = None

    def remember(self, seat: StealersSeat) -> None:
        self.before = cast(StealersState, seat.imagine(0))

    def review(self, seat: StealersSeat, world: i64) -> None:
        before = self.before
        if before is not None and before.turn + 1 == seat.turn():
            for suspect in self.suspects:
                game = self._replay(before, suspect, seat.position.cp_spent, world)
                suspect.misses += self._miss(game.position, seat.position)
            self.likeliest = sorted(self.suspects, key=_misses_of)[: (len(self.suspects) + 7) // 8]
        self.before = None

    def _replay(self, before: StealersState, suspect: Suspect, cp_spent: i64, world: i64) -> StealersState:
        game = before.resample(STEALERS, world)
        game.apply(moves.END)
        game.cp = max(game.cp, cp_spent)
        self.marines.adopt(game.seat(MARINES), suspect.scheme, suspect.mood)
        self.stealers.sit(game.seat(STEALERS), world)
        while game.winner == NOBODY and game.position.phase == MARINES_PHASE:
            game.apply(self.marines.choose() if game.position.decider == MARINES else self.stealers.choose())
        return game

    def _miss(self, imagined: Position, real: Position) -> i64:
        miss: i64 = 0
        for marine in real.marines:
            twin = imagined.pieces[marine.number] if marine.number < len(imagined.pieces) else marine
            if twin.square == NONE:
                miss += _ASTRAY * 2
            else:
                steps = i64(self.marines.lore.atlas.walk_from(marine.square)[twin.square])
                miss += min(steps, _ASTRAY) * 2 + (0 if twin.ammo == marine.ammo or twin.kind.weapon.shoots else 2)
                miss += 0 if twin.facing == marine.facing and twin.overwatch == marine.overwatch else 1
        return miss

    def seat_rival(self, seat: StealersSeat, world: i64) -> None:
        """With nothing to go on, any standard player is as likely as the next."""
        if len(self.likeliest) == 0:
            self.marines.sit(seat, derive(world, 0))
        else:
            suspect = self.likeliest[world % len(self.likeliest)]
            self.marines.adopt(seat, suspect.scheme, suspect.mood.clone())
