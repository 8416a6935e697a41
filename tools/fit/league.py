"""The weights that a side has played by before. Meeting them all keeps its rival from learning one set of habits."""

import json
from pathlib import Path

from tools.fit.matches import Weights

_KEPT = 6


def league_path(game_id: str, side_id: str) -> Path:
    return Path(__file__).with_name("leagues") / f"{game_id}-{side_id}.json"


def read_league(path: Path, present: Weights) -> list[Weights]:
    """The present weights come last, and fill in any that an earlier table lacked."""
    earlier = json.loads(path.read_text(encoding="utf-8")) if path.exists() else []
    return [*({name: old.get(name, value) for name, value in present.items()} for old in earlier), present]


def write_league(path: Path, league: list[Weights]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("[\n" + ",\n".join(map(json.dumps, league[-_KEPT:])) + "\n]\n", encoding="utf-8")
