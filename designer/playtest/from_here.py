"""Taking a playtest elsewhere: its position to the lab or into a new scenario, its moves to an edited map."""

from PySide6.QtWidgets import QWidget

from designer.base import dialogs
from designer.canvas.mode import StartingPoint
from designer.playtest.model.controller import GameController
from engine.core.errors import DeckplanError
from engine.core.runtime.state import NOBODY
from engine.moments import Rerun, snapshot
from engine.secrets import PLAYERS

_MAKE, _KEEP_SECRETS = "Make it", "Make it, and show me the secrets"
_FIRST_SIDE = 0  # the Marines or the crew, from whom all that a scenario can hold in secret is kept


def starting_point(playing: GameController) -> StartingPoint:
    return StartingPoint(playing.session.recording(here=True), playing.viewer, playing.position, playing.state.turn)


def make_scenario(parent: QWidget, playing: GameController) -> None:
    """It opens in the editor, which shows everything, so it holds a secret of this game only if that is asked for."""
    session = playing.session
    viewer = _FIRST_SIDE if playing.viewpoint.reader == PLAYERS else playing.viewer
    try:
        made, whole = (snapshot(session.scenario, playing.state, side) for side in (viewer, NOBODY))
    except DeckplanError as failure:
        dialogs.tell(parent, "This position does not fit into a scenario.", failure)
        return
    answers = [_MAKE] + [_KEEP_SECRETS] * (made.caveats != whole.caveats)
    heading = "Make a scenario that starts from this position? It opens in a new tab."
    if answer := dialogs.ask(parent, heading, "\n".join(f"• {caveat}" for caveat in made.caveats), answers):
        playing.context.scenario_asked.emit((made if answer == _MAKE else whole).scenario, "design")


def rerun_text(rerun: Rerun, moves: int) -> str:
    if not rerun.obstacle:
        return "Every move was replayed on the new map, with the same dice."
    return f"{rerun.made:,} of {moves:,} moves were replayed on the new map. {rerun.obstacle}"
