"""Many games of each kind, none of which may break down: `uv run python -m tools.soak [GAMES [GAME]]`.

Half are on the bundled scenarios, and half on generated ones with odd rules and triggers. Every pairing of the standard
and random bots plays. The games are then played again backwards, to see that none leaves a trace in the next.
"""

import importlib
import sys
from collections.abc import Iterator
from itertools import product

from engine.analysis.running.summary import Summary
from engine.analysis.running.trial import GameFailed, PreparedTrial, Trial
from engine.core.game import BotSpec
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.games import GAME_IDS, game_named

GENERATED = 500


def trials(game: str, games: int) -> Iterator[tuple[str, Trial, int]]:
    """Each with its name, and the number of games to play."""
    generate = importlib.import_module(f"tests.engine.{game}.generate").random_scenario
    ours = {name: load_scenario(name) for name in bundled() if name.startswith(game)}
    odd = {f"{game} from seed {seed}": generate(seed) for seed in range(GENERATED)}
    choices = [("standard", "random") if side.decides else ("standard",) for side in game_named(game).sides]
    pairings = [(BotSpec(first), BotSpec(second)) for first, second in product(*choices)]
    for scenarios in (ours, odd):
        for (name, scenario), bots in product(scenarios.items(), pairings):
            yield name, Trial(scenario, bots), -(-games // (2 * len(scenarios) * len(pairings)))


def faults(game: str, games: int) -> int:
    played, found = 0, []
    for name, trial, count in trials(game, games):
        try:
            prepared = PreparedTrial(trial)
            summary = prepared.play(range(count)).summary
            played += summary.games
            again = [prepared.play(range(number, number + 1)).summary for number in reversed(range(count))]
            if sum(reversed(again), Summary()) != summary:
                found.append(f"{name}, {trial.seats()}: the games differ when played backwards")
        except GameFailed as failure:
            found.append(f"{name}, {trial.seats()}: {failure}")
    print(*found, f"{game}: {played:,} games, {len(found)} faults", sep="\n")
    return len(found)


if __name__ == "__main__":
    wanted = int(sys.argv[1]) if sys.argv[1:] else 100_000
    sys.exit(sum(faults(game, wanted) for game in sys.argv[2:] or GAME_IDS) > 0)
