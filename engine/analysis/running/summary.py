"""What a run of games came to. Summaries add up, and their size does not grow with the number of games."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from engine.analysis.running.course import Course
from engine.analysis.statistics import Rate, Wins
from engine.core.goals.outline import Outline
from engine.core.runtime.state import DRAW
from engine.core.runtime.tally import EXAMPLES

K = TypeVar("K")

# Each side's progress is followed through this many games, the first of a batch.
FOLLOWED = 12
_MOSTLY = 0.8


class Ending(NamedTuple):
    winner: int
    reason: str
    turns: int


class Played(NamedTuple):
    """One game of a batch. The first has the `number` 0."""

    number: int
    ending: Ending


class Count(NamedTuple):
    """How often something happened, in how many games, how many of those the first side won, and the first few."""

    total: int = 0
    games: int = 0
    wins: int = 0
    examples: tuple[Played, ...] = ()

    def plus(self, other: "Count") -> "Count":
        """The sum, where no game is in both."""
        examples = self.examples
        if other.examples and (len(examples) < EXAMPLES or other.examples[0] < examples[-1]):
            examples = tuple(sorted(examples + other.examples)[:EXAMPLES])
        return Count(self.total + other.total, self.games + other.games, self.wins + other.wins, examples)


def sum_of(counts: Iterable[Count]) -> Count:
    whole = Count()
    for count in counts:
        whole = whole.plus(count)
    return whole


def _merged(first: Mapping[K, Count], second: Mapping[K, Count]) -> dict[K, Count]:
    merged = dict(first)
    for key, count in second.items():
        merged[key] = merged[key].plus(count) if key in merged else count
    return merged


def stretch_of(number: int) -> int:
    """The first game of the stretch that this one lies in. Each doubling of a batch has 16 stretches."""
    spare_bits = max(0, number.bit_length() - 5)
    return number >> spare_bits << spare_bits


@dataclass(frozen=True)
class Summary:
    """`stretches` keep enough of the games' order to draw the rate settling. `slots` are those of the game's tally.

    `unplayed` games were over before the first side had a move. `outlines` are the two sides' plans, and `stalls`
    count the followed games in which each side stopped making progress. `courses` are those of the first games.
    """

    games: int = 0
    moves: int = 0
    endings: Mapping[Ending, Count] = field(default_factory=dict)
    stretches: Mapping[int, Count] = field(default_factory=dict)
    slots: Mapping[int, Count] = field(default_factory=dict)
    courses: tuple[tuple[Played, Course], ...] = ()
    unplayed: int = 0
    outlines: tuple[Outline, ...] = ()
    stalls: tuple[int, int] = (0, 0)
    first_turn: int = 1  # later for games from a position

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(
            self.games + other.games,
            self.moves + other.moves,
            _merged(self.endings, other.endings),
            _merged(self.stretches, other.stretches),
            _merged(self.slots, other.slots),
            tuple(sorted(self.courses + other.courses)) if other.courses else self.courses,
            self.unplayed + other.unplayed,
            self.outlines or other.outlines,
            (self.stalls[0] + other.stalls[0], self.stalls[1] + other.stalls[1]),
            max(self.first_turn, other.first_turn),
        )

    def rate(self, winner: int = 0) -> Rate:
        return Rate(sum(count.games for ending, count in self.endings.items() if ending.winner == winner), self.games)

    @property
    def wins(self) -> Wins:
        return Wins(*(self.rate(winner).count for winner in (0, 1, DRAW)))

    @property
    def margin(self) -> float:
        """The wider of the two sides' margins."""
        return max(self.rate(0).margin, self.rate(1).margin)

    @property
    def is_unplayed(self) -> bool:
        """As on an empty board. The shares then say nothing about balance."""
        return 0 < self.games == self.unplayed

    def sure_win(self, side: int | None) -> str:
        """How the side wins without taking part, if it does."""
        return next((outline.sure_win for number, outline in enumerate(self.outlines) if number == side), "")

    def has_no_way(self, side: int) -> bool:
        """Whether it has no plan, and has not won by luck either."""
        return side < len(self.outlines) and not self.outlines[side].ways and not self.rate(side).count

    def is_stalled(self, side: int) -> bool:
        """Whether it never wins, and has stopped making progress in nearly every game that was followed."""
        return self.stalls[side] >= _MOSTLY * FOLLOWED and not self.rate(side).count

    @property
    def mean_turns(self) -> float:
        return sum(ending.turns * count.games for ending, count in self.endings.items()) / max(1, self.games)

    def outcomes(self) -> dict[tuple[int, str], Count]:
        """The games of each winner and reason: by winner, and the commonest first."""
        found: dict[tuple[int, str], Count] = {}
        for (winner, reason, _), count in self.endings.items():
            found[winner, reason] = found.get((winner, reason), Count()).plus(count)
        return dict(sorted(found.items(), key=lambda item: (item[0][0], -item[1].games, item[0][1])))

    def reasons(self) -> dict[str, int]:
        found: Counter[str] = Counter()
        for (_, reason), count in self.outcomes().items():
            found[reason] += count.games
        return dict(found.most_common())

    def reached(self, turn: int) -> int:
        """How many games lasted into this turn."""
        return sum(count.games for ending, count in self.endings.items() if ending.turns >= turn)

    def settling(self) -> list[Rate]:
        """The first side's rate after each stretch."""
        rates, wins, games = [], 0, 0
        for _, count in sorted(self.stretches.items()):
            wins, games = wins + count.wins, games + count.games
            rates.append(Rate(wins, games))
        return rates

    def typical(self, winner: int) -> Played | None:
        """A win for the commonest reason, of middling length."""
        for (side, reason), whole in self.outcomes().items():
            if side == winner:
                shorter = 0
                for ending in sorted(ending for ending in self.endings if ending[:2] == (winner, reason)):
                    shorter += self.endings[ending].games
                    if 2 * shorter >= whole.games:
                        return self.endings[ending].examples[0]
        return None

    def by_length(self) -> list[Played]:
        """One game for each ending, the shortest first."""
        firsts = (count.examples[0] for count in self.endings.values())
        return sorted(firsts, key=lambda played: (played.ending.turns, played.number))


def summary_of(played: Iterable[Played], moves: int, figures: Mapping[int, tuple[int, int, int, list[int]]]) -> Summary:
    """`played` is in order, and `figures` are those of the tally that counted these games."""
    numbered = {game.number: game for game in played}
    alike: dict[Ending, list[Played]] = {}
    stretches: dict[int, list[bool]] = {}
    for game in numbered.values():
        alike.setdefault(game.ending, []).append(game)
        stretches.setdefault(stretch_of(game.number), []).append(game.ending.winner == 0)
    return Summary(
        len(numbered),
        moves,
        {
            ending: Count(len(games), len(games), len(games) * (ending.winner == 0), tuple(games[:EXAMPLES]))
            for ending, games in alike.items()
        },
        {first: Count(len(won), len(won), sum(won)) for first, won in stretches.items()},
        {
            slot: Count(total, games, wins, tuple(numbered[number] for number in examples))
            for slot, (total, games, wins, examples) in figures.items()
        },
    )
