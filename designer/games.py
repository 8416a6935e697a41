"""The window's half of the registry: how shared code reaches a game's drawing, editing, playing and printing."""

from typing import Any, Literal

from designer.base.lazy import load
from designer.base.theme import Theme
from designer.canvas.renderer import Renderer
from engine.core.model import Scenario


def game_part(game_id: str, part: Literal["renderer", "editor", "play", "sheets"]) -> Any:
    """The class that one of a game's modules offers as its `PART`."""
    module = {"renderer": "draw.renderer", "editor": "edit.editor", "play": "play.table", "sheets": "print.sheets"}
    return load(f"designer.{game_id}.{module[part]}").PART


def renderer_for(scenario: Scenario, theme: Theme, *, secrets: bool = True) -> Renderer[Any]:
    renderer: Renderer[Any] = game_part(scenario.game, "renderer")(scenario, theme, secrets=secrets)
    return renderer
