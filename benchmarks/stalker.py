"""The Stalker preset on Halcyon Station: `python -m benchmarks.stalker [GAMES] [EXPERT_GAMES]`."""

import sys
from collections.abc import Callable

from librt.vecs import vec
from mypy_extensions import i64

from engine.api import load_scenario
from engine.core.game import BotSpec
from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.runtime.chance import Chance, Stream, bot_seed, derive
from engine.core.runtime.state import play_out
from engine.intruder.bots.standard import StandardCrew
from engine.intruder.bots.style import Style, drawn_style
from engine.intruder.game import GAME
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.presets import stalker

Habit = Callable[[StandardCrew, Style], None]


def station() -> Scenario:
    scenario = load_scenario("intruder/halcyon-station")
    assert isinstance(scenario, Scenario)
    return stalker(scenario)


def unarmed(scenario: Scenario) -> Scenario:
    """With no items, and none to be built."""
    rules = scenario.rules
    return scenario.replace(
        items=(),
        crew=tuple(member.replace(items=()) for member in scenario.crew),
        rules=rules.replace(building=rules.building.replace(most_prods=0, most_flamethrowers=0)),
    )


def hiding(crew: StandardCrew, style: Style) -> None:
    """They wait in a locked room until it is grown, as if locks would hold."""
    routes = crew.planner.ship.routes
    routes.shelters = vec[i64]([number for number, room in enumerate(routes.rooms) if room.locks])
    style.impatience = -10 * CERTAIN


def keeping_calm(crew: StandardCrew, style: Style) -> None:
    """They run the countdown, which in the usual rules stops a panic."""
    style.keeps_calm = True


def win_rate(scenario: Scenario, games: int, name: str = "standard", habit: Habit | None = None) -> float:
    setup = GAME.prepare(scenario)
    bot, wins = setup.bot(0, BotSpec.parse(name)), 0
    for game in range(games):
        state = setup.start(Chance(derive(1, game)))
        if habit and isinstance(bot, StandardCrew):
            stream = Stream(bot_seed(game, 0))
            style = drawn_style(bot.planner.weights, stream)
            habit(bot, style)
            bot.sit_with(state.seat(0), style, stream, 0)
        else:
            bot.sit(state.seat(0), bot_seed(game, 0))
        play_out(state, bot, bot)
        wins += state.winner == 0
    return wins / games


def main(games: int = 2000, expert_games: int = 200) -> None:
    ship = station()
    cases = {"as it is": ship, "no items": unarmed(ship)}
    cases |= {f"from stage {stage}": ship.replace(start_stage=stage) for stage in range(2, 6)}
    for title, scenario in cases.items():
        print(f"standard, {title}: {win_rate(scenario, games):.1%}")
    print(f"standard, with no limit on deaths: {win_rate(ship.replace(throughout=(), objectives=()), games):.1%}")
    print(f"standard, hiding until it is grown: {win_rate(ship, games, habit=hiding):.1%}")
    print(f"standard, running the countdown: {win_rate(ship, games, habit=keeping_calm):.1%}")
    for title in ("as it is", "no items") if expert_games else ():
        print(f"expert, {title}: {win_rate(cases[title], expert_games, 'expert'):.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
