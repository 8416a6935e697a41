"""Writes the golden transcripts of the release's games: `uv run python -m tools.transcripts`.

Run it only when the log is meant to change its words, and read the diff: no move, die or count may change.
"""

from pathlib import Path

from engine.core.recording import Recording
from engine.formats.native.recording_file import load_recording
from engine.games import game_of

TESTS = Path(__file__).parents[1] / "tests"
GAMES = sorted((TESTS / "samples" / "format-1" / "games").glob("*.json"))


def golden_file(game: Path) -> Path:
    return TESTS / "transcripts" / f"{game.stem}.txt"


def transcript(recording: Recording) -> str:
    """Each move with the number of moves that were legal, and under it the log's lines and their dice."""
    state = recording.start(game_of(recording.scenario).prepare(recording.scenario), logged=True)
    lines: list[str] = []

    def take_log() -> None:
        assert state.log is not None
        lines.extend(f"  {event.text} {list(event.dice) or ''}".rstrip() for event in state.log)
        state.log.clear()

    take_log()
    for move in recording.moves:
        lines.append(f"{move} (of {len(state.legal_moves())})")
        state.play(move)
        take_log()
    return "\n".join([*lines, f"winner {state.winner}: {state.reason}", ""])


if __name__ == "__main__":
    for game in GAMES:
        golden_file(game).write_text(transcript(load_recording(game)), encoding="utf-8")
