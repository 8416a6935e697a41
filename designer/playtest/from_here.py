"""Taking a playtest elsewhere: its position to the lab or into a new scenario, its moves to an edited map."""

from PySide6.QtWidgets import QWidget

from designer.base import dialogs
from designer.canvas.mode import StartingPoint
from designer.playtest.model.controller import GameController
from designer.playtest.model.session import Session
from engine.core.errors import DeckplanError
from engine.core.runtime.state import NOBODY
from engine.moments import Rerun, snapshot
from engine.secrets import PLAYERS

_MAKE, _KEEP_SECRETS, _TURN_START = "Make it", "Make it, and show me the secrets", "Use the start of this turn"
_FIRST_SIDE = 0  # the Marines or the crew, from whom all that a scenario can hold in secret is kept


def starting_point(playing: GameController) -> StartingPoint:
    return StartingPoint(playing.session.recording(here=True), playing.viewer, playing.position, playing.state.turn)


def _turn_start(session: Session) -> int:
    """The first decision of the present turn, at which a scenario can say nearly all that there is."""
    steps, turn = session.steps[: session.at], session.state.turn
    return next((at for at, step in enumerate(steps) if step.turn == turn and step.phase != "setup"), session.at)


def make_scenario(parent: QWidget, playing: GameController) -> None:
    """It opens in the editor, which shows everything, so it holds a secret of this game only if that is asked for."""
    session, start = playing.session, _turn_start(playing.session)
    viewer = _FIRST_SIDE if playing.viewpoint.reader == PLAYERS else playing.viewer
    try:
        made, whole = (snapshot(session.scenario, playing.state, side) for side in (viewer, NOBODY))
    except DeckplanError as failure:
        dialogs.tell(parent, "This position does not fit into a scenario.", failure)
        return
    answers = [_MAKE] + [_KEEP_SECRETS] * (made.caveats != whole.caveats) + [_TURN_START] * (start < session.at)
    heading = "Make a scenario that starts from this position? It opens in a new tab."
    answer = dialogs.ask(parent, heading, "\n".join(f"• {caveat}" for caveat in made.caveats), answers)
    if answer == _TURN_START:
        playing.go_to(start)
        if session.at == start:
            make_scenario(parent, playing)
    elif answer:
        playing.context.draft_asked.emit((made if answer == _MAKE else whole).scenario, "design")


def rerun_text(rerun: Rerun, moves: int) -> str:
    if not rerun.obstacle:
        return "Every move was replayed on the new map, with the same dice."
    return f"{rerun.made:,} of {moves:,} moves were replayed on the new map. {rerun.obstacle}"
