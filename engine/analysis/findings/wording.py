"""Figures in words, for a reader who knows no statistics."""

from collections.abc import Sequence
from typing import Any, Literal

from engine.analysis.running.summary import Ending, Summary
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import Difference, Rate
from engine.analysis.studies.target import Target
from engine.core.game import Game
from engine.core.runtime.state import DRAW, NOBODY
from engine.core.text import capital, uncapital

Tone = Literal["", "good", "warning"]

INTERVAL_NOTE = (
    "Dice make every figure a little uncertain. The range beside it is its 95% interval: 19 times in 20, endless games "
    "between these bots would give a figure inside it."
)
TOO_FEW = "Too few games to tell"


def percent(share: float) -> str:
    """Never rounds "a few" to none, nor "nearly all" to all."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.0095 or 0.99 < share < 1 else f"{share:.0%}"


def plus_minus(margin: float) -> str:
    return f"±{margin * 100:.1f}" if margin < 0.0095 else f"±{margin * 100:.0f}"


def span(rate: Rate) -> str:
    low, high = rate.interval
    return f"{percent(low)} to {percent(high)}"


def with_span(rate: Rate) -> str:
    return f"{percent(rate.value)} ({span(rate)})"


def draws_note(target: Target, *summaries: Summary) -> str:
    """To follow shares that leave out draws, if there were any."""
    return ", not counting draws" * (target.ignores_draws and any(summary.wins.draws for summary in summaries))


def signed(difference: float, digits: int = 1) -> str:
    """In percentage points."""
    points = round(difference * 100, digits)
    return f"{points:+.{digits}f}".replace("-", "−") if points else "0"


def points_with_span(difference: Difference) -> str:
    low, high = difference.interval
    return f"{signed(difference.value)} points ({signed(low)} to {signed(high)})"


def amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def listed(words: Sequence[str], most: int = 4) -> str:
    words = [*words[: most - 1], f"{len(words) - most + 1} more"] if len(words) > most else words
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def side_title(game: Game[Any], winner: int) -> str:
    return "Draw" if winner == DRAW else game.sides[winner].title


def outcome_title(game: Game[Any], winner: int, reason: str) -> str:
    """Such as "Crew win: captured"."""
    result = "Draw" if winner == DRAW else capital(game.sides[winner].wins.removeprefix("the "))
    return f"{result}: {reason.replace('-', ' ')}"


def ending_text(game: Game[Any], ending: Ending) -> str:
    return f"{outcome_title(game, ending.winner, ending.reason)}, in turn {ending.turns}"


def shares(game: Game[Any], summary: Summary) -> str:
    """Such as "Marines 46% ±2 · Stealers 54% ±2", and the draws if there are any."""
    rates = {winner: summary.rate(winner) for winner in (0, 1, DRAW)}
    return " · ".join(
        f"{side_title(game, winner)} {percent(rate.value)} {plus_minus(rate.margin)}"
        for winner, rate in rates.items()
        if winner != DRAW or rate.count
    )


def bots_text(trial: Trial) -> str:
    """Such as "standard Marines against expert Stealers (never entry point A)"."""
    titles = {restriction.id: restriction.title for restriction in trial.game.restrictions(trial.scenario)}
    players = []
    for side, bot in zip(trial.game.sides, trial.bots, strict=True):
        if side.decides:
            limits = [titles.get(limit, limit) for limit in bot.restrictions]
            limits = [uncapital(limit) for limit in limits]
            limits += [counted(bot.budget, "rollout")] if bot.budget else []
            players.append(f"{bot.name} {side.title}" + (f" ({', '.join(limits)})" if limits else ""))
    return " against ".join(players)


def knowledge_text(game: Game[Any], viewer: int) -> str:
    if viewer == NOBODY:
        return "with every secret as it is"
    return f"with what the {game.sides[viewer].title} cannot know dealt again"


def basis(trial: Trial, games: str) -> str:
    """What every figure rests on."""
    if trial.position is not None:
        games += f" from move {len(trial.position.moves):,} of a playtest, {knowledge_text(trial.game, trial.viewer)}"
    return f"{games} · bots: {bots_text(trial)} · seed {trial.seed}"


def games_between(fewest: int, most: int) -> str:
    return ("" if fewest == most else f"{fewest:,} to ") + counted(most, "game")
