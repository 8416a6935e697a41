"""The window's half of the registry: how shared code reaches a game's drawing, editing, playing and printing."""

from typing import Any, Literal

from designer.canvas.renderer import Renderer
from designer.canvas.theme import Theme
from designer.lazy import load
from engine.core.model import Scenario


def game_part(game_id: str, part: Literal["renderer", "editor", "play", "sheets"]) -> Any:
    """The class that `designer/<game>/<part>` offers as its `PART`."""
    return load(f"designer.{game_id}.{part}").PART


def renderer_for(scenario: Scenario, theme: Theme, *, secrets: bool = True) -> Renderer[Any]:
    renderer: Renderer[Any] = game_part(scenario.game, "renderer")(scenario, theme, secrets=secrets)
    return renderer
