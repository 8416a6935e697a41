"""How a playtest is told, in the window and in its report."""

from datetime import datetime
from typing import Any

from designer.playtest.model.session import PERSON, Session
from engine.core.briefing import Wording, losing_sentence, ways_to_lose, words_of
from engine.core.game import Game
from engine.core.model import Scenario
from engine.core.runtime.state import DRAW, State
from engine.core.stages import mission_of
from engine.core.text import capital
from engine.games import game_of


def seat_name(seat: str) -> str:
    return "Person" if seat == PERSON else f"{capital(seat)} bot"


def seats_text(session: Session) -> str:
    seats = zip(session.game.sides, session.seats, strict=True)
    return ", ".join(f"{side.title}: {seat_name(seat).lower()}" for side, seat in seats if side.decides)


def verdict(game: Game[Any], winner: int) -> str:
    return "A draw" if winner == DRAW else capital(game.sides[winner].wins)


def result_text(game: Game[Any], state: State) -> str:
    if state.is_over():
        return f"{verdict(game, state.winner)} in turn {state.turn} ({state.reason.replace('-', ' ')})"
    return f"Unfinished, in turn {state.turn}"


def stages_of(scenario: Scenario) -> list[str]:
    stages = mission_of(scenario).stages
    return [f"{n}. " * (len(stages) > 1) + f"{words_of(scenario, stage)}." for n, stage in enumerate(stages, 1)]


def endings_of(scenario: Scenario) -> list[str]:
    """How else than by its stages the game is won and lost, as sentences."""
    mission, side = mission_of(scenario), game_of(scenario).sides[0]
    tasks = [f"{words_of(scenario, proviso)}." for proviso in mission.throughout]
    written = [line.text for line in Wording(scenario).lines() if line.winner is not None]
    return list(filter(None, [*tasks, *written, losing_sentence(side.noun, ways_to_lose(scenario))]))


def phase_title(phase: str) -> str:
    return "Set-up" if phase == "setup" else capital(phase.replace("-", " "))


def date_text(played: str) -> str:
    """A recording that was written by hand may give its date in any words."""
    try:
        return f"{datetime.fromisoformat(played).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return played
