"""The named whole numbers that a side's bots play by: one CSV table a side, which `python -m tools.fit` rewrites."""

import csv
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from functools import cache
from pathlib import Path

from engine.core.search.network import Network


@dataclass(frozen=True)
class Weight:
    """Fitting tries values about `step` away, from `low` to `high`. A step of 0 holds a weight as it is."""

    name: str
    value: int
    low: int
    high: int
    step: int
    meaning: str


def table_path(game_id: str, side_id: str) -> Path:
    return Path(__file__).parents[1] / game_id / "bots" / "weights" / f"{side_id}.csv"


def read_table(path: Path) -> list[Weight]:
    _, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    return [
        Weight(name, int(value), int(low), int(high), int(step), meaning)
        for name, value, low, high, step, meaning in rows
    ]


def write_table(path: Path, table: Sequence[Weight]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([[each.name for each in fields(Weight)], *map(astuple, table)])


@cache
def fitted_weights(game_id: str, side_id: str) -> dict[str, int]:
    """Shared by every caller, so never to be changed."""
    return {weight.name: weight.value for weight in read_table(table_path(game_id, side_id))}


def network_path(game_id: str, side_id: str, decision: str) -> Path:
    return table_path(game_id, f"{side_id}-{decision}")


def write_network(path: Path, network: Network) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([name, *row] for name, row in network.items())


@cache
def fitted_networks(game_id: str, side_id: str) -> dict[str, Network]:
    """By the decision that each is for. A row of one is an input's name, and its weight in each unit."""
    pattern = network_path(game_id, side_id, "*")
    return {
        path.stem.removeprefix(f"{side_id}-"): {
            name: [*map(int, row)] for name, *row in csv.reader(path.read_text(encoding="utf-8").splitlines())
        }
        for path in sorted(pattern.parent.glob(pattern.name))
    }
