"""Learns a side's networks by policy gradient, with generalised advantage estimation (Schulman and others, 2016).

A game's result is mostly dice. So a critic learns the chance to win from each situation, and a choice is judged mainly
by how that chance has moved a turn or two later. The critic is kept too, for `expert`.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace

import numpy as np

from engine.core.search.calibration import LOGIT
from engine.core.search.network import BIAS, OUTPUT, UNITS, Network
from tools.fit.episodes import CRITIC, TEMPERATURE, Decisions, Episodes, Numbers, explore
from tools.fit.matches import Match
from tools.fit.perceptron import (
    Adam,
    Array,
    Parameters,
    Scale,
    from_whole_numbers,
    gradient,
    in_whole_numbers,
    untrained,
)

_BY_SCENARIO = "scenarios"  # the critic's own biases for each
_BLIND_EVERY = 3  # in one game of so many it goes without those, as it must on a designer's mission
_TURNS = 1 << 10  # more than a game has
_LAMBDA = 0.7  # for each turn
_LASTING = ("strongpoints",)  # what comes of these choices shows late, so they are judged by the result
_DISCOUNT = 0.996  # or waiting would cost nothing
_ENTROPY = 0.0015
_LASTING_ENTROPY = 0.05  # most strongpoints are bad, and with less the good ones would never be found
_SHARPENING = 0.6  # how much of `_ENTROPY` has gone by the end
_DECAY = 0.05  # of the rate: draws each weight towards 0
_RATE = 0.002
_CRITIC_RATE = 0.003
_IN_FLIGHT = 3  # batches, so that no process waits
_SURVEYED = 8  # batches, for the inputs' scales
_REPORTS = 20


@dataclass(frozen=True)
class Model:
    """Every network's situation begins with the inputs of the critic's."""

    layers: dict[str, Parameters]
    situations: dict[str, Scale]
    options: dict[str, Scale]
    unasked: dict[str, Network]  # in the first games, and so left as they are
    entropy: float = _ENTROPY

    def networks(self) -> dict[str, Network]:
        found = {
            name: in_whole_numbers(self.layers[name], self.situations[name] + scale, TEMPERATURE)
            for name, scale in self.options.items()
        }
        critic, scale = self.layers[CRITIC], self.situations[CRITIC]
        kept = critic | {"weights": critic["weights"][: len(scale.names)]}
        return self.unasked | found | {CRITIC: in_whole_numbers(kept, scale, int(LOGIT))}


def returns(scores: Array, game: Numbers, turn: Numbers, values: Array) -> Array:
    """Each decision's λ-return. The first decision of each later turn stands for that turn."""
    _, firsts, places = np.unique(game * _TURNS + turn, return_index=True, return_inverse=True)
    found = scores[game[firsts]].tolist()
    games, turns, estimates = game[firsts].tolist(), turn[firsts].tolist(), values[firsts].tolist()
    for place in reversed(range(len(firsts) - 1)):
        if games[place] == games[place + 1]:
            later = (1 - _LAMBDA) * estimates[place + 1] + _LAMBDA * found[place + 1]
            found[place] = later * _DISCOUNT ** (turns[place + 1] - turns[place])
    return np.array(found, np.float32)[places]


def _criticise(critic: Parameters, episodes: Episodes, situations: list[Array]) -> tuple[Parameters, list[Array]]:
    """The critic's gradient, and for each network the advantage of each of its decisions."""
    parts, width = episodes.decisions.values(), len(critic["weights"])
    game, turn = np.concatenate([each.game for each in parts]), np.concatenate([each.turn for each in parts])
    inputs = np.concatenate([np.pad(each, ((0, 0), (0, width - each.shape[1]))) for each in situations])
    met, places = np.unique(episodes.scenarios, return_inverse=True)
    knows = np.eye(len(met), dtype=np.float32)[places[game]] * (game % _BLIND_EVERY > 0)[:, None]
    units = np.maximum(inputs @ critic["weights"] + critic[BIAS] + knows @ critic[_BY_SCENARIO][met], 0)
    values = 1 / (1 + np.exp(-(units @ critic[OUTPUT])))
    advantages = returns(episodes.scores, game, turn, values) - values
    is_lasting = np.repeat([name in _LASTING for name in episodes.decisions], [len(each) for each in situations])
    advantages[is_lasting] = (episodes.scores[game] - values)[is_lasting]
    slopes, sums = gradient(critic, inputs, units, advantages)
    slopes[_BY_SCENARIO] = np.zeros_like(critic[_BY_SCENARIO])
    slopes[_BY_SCENARIO][met] = knows.T @ sums
    return slopes, np.split(advantages, np.cumsum([len(each) for each in situations])[:-1])


def policy_gradient(
    layer: Parameters, situations: Array, options: Array, decisions: Decisions, advantages: Array, bonus: float
) -> Parameters:
    """The `bonus` for entropy keeps the side exploring."""
    starts, offered = np.cumsum(decisions.offered) - decisions.offered, decisions.offered
    for_situation, for_option = np.split(layer["weights"], [situations.shape[1]])
    units = np.maximum(np.repeat(situations @ for_situation + layer[BIAS], offered, axis=0) + options @ for_option, 0)
    logits = decisions.priors / np.float32(TEMPERATURE) + units @ layer[OUTPUT]
    logits -= np.repeat(np.maximum.reduceat(logits, starts), offered)
    logits -= np.repeat(np.log(np.add.reduceat(np.exp(logits), starts)), offered)
    chances = np.exp(logits)
    entropies = -np.add.reduceat(chances * logits, starts)
    slopes = -chances * (np.repeat(advantages + bonus * entropies, offered) + bonus * logits)
    slopes[starts + decisions.chosen] += advantages
    found, sums = gradient(layer, options, units, slopes.astype(np.float32))
    return found | {"weights": np.vstack([situations.T @ np.add.reduceat(sums, starts), found["weights"]])}


def _learn_from(matches: Sequence[Match], model: Model) -> tuple[float, dict[str, Parameters]]:
    """Plays them. Returns the mean score, and the gradients."""
    episodes = explore(matches, model.networks())
    made = {name: each for name, each in episodes.decisions.items() if len(each.game) and name in model.options}
    situations = [model.situations[name](each.situations) for name, each in made.items()]
    slopes, advantages = _criticise(model.layers[CRITIC], replace(episodes, decisions=made), situations)
    gradients = {CRITIC: slopes}
    for (name, decisions), situation, advantage in zip(made.items(), situations, advantages, strict=True):
        options = model.options[name](decisions.options)
        bonus = _LASTING_ENTROPY if name in _LASTING else model.entropy
        gradients[name] = policy_gradient(model.layers[name], situation, options, decisions, advantage, bonus)
    return float(episodes.scores.mean()), gradients


def _first_model(survey: Episodes, networks: Mapping[str, Network], scenarios: int, seed: int) -> Model:
    """A network whose outputs are all 0 starts afresh."""
    random = np.random.default_rng(seed)
    made = {name: each for name, each in survey.decisions.items() if len(each.game)}
    plainest = min(made.values(), key=lambda each: (len(each.situation_names), -len(each.game)))
    shared, count = Scale.of(plainest.situation_names, plainest.situations), len(plainest.situation_names)
    situations, options = {CRITIC: shared}, {}
    for name, each in made.items():
        own = each.situation_names[count:]
        situations[name] = shared + Scale.of(own, each.situations[:, count:]) if own else shared
        options[name] = Scale.of(each.option_names, each.options)
    scales = {name: situations[name] + scale for name, scale in options.items()} | {CRITIC: shared}
    layers = {
        name: from_whole_numbers(networks[name], scale, int(LOGIT) if name == CRITIC else TEMPERATURE)
        if any(networks[name][OUTPUT])
        else untrained(scale, int(UNITS), random)
        for name, scale in scales.items()
    }
    critic, widest = layers[CRITIC], max(len(scale.names) for scale in situations.values())
    critic["weights"] = np.pad(critic["weights"], ((0, widest - count), (0, 0)))
    critic[_BY_SCENARIO] = np.zeros((scenarios, len(critic[BIAS])), np.float32)
    return Model(layers, situations, options, {name: each for name, each in networks.items() if name not in layers})


def learn(
    networks: Mapping[str, Network],
    batches: Sequence[Sequence[Match]],
    pool: Executor,
    report: Callable[[int, float], None],
) -> dict[str, Network]:
    """One step for each batch. `report` is told the steps so far, and the mean score since it was last told."""
    survey = explore([match for batch in batches[:_SURVEYED] for match in batch], networks)
    scenarios = 1 + max(match.scenario for batch in batches for match in batch)
    model = _first_model(survey, networks, scenarios, batches[0][0].seed)
    optimisers = {name: Adam(layer) for name, layer in model.layers.items()}
    pending: deque[Future[tuple[float, dict[str, Parameters]]]] = deque()
    scores = []
    for step in range(len(batches)):
        for batch in batches[step + len(pending) : step + _IN_FLIGHT]:
            pending.append(pool.submit(_learn_from, batch, model))
        score, gradients = pending.popleft().result()
        share = step / len(batches)
        pace = _RATE * min(share * _REPORTS, 1 - share)  # the critic gets a head start
        for name, slopes in gradients.items():
            optimisers[name].step(slopes, _CRITIC_RATE * (1.1 - share) if name == CRITIC else pace)
            if name != CRITIC:
                optimisers[name].parameters["weights"] *= 1 - _DECAY * pace
        layers = {name: each.parameters for name, each in optimisers.items()}
        model = replace(model, layers=layers, entropy=_ENTROPY * (1 - share**2 * _SHARPENING))
        scores.append(score)
        if len(scores) * _REPORTS >= len(batches):
            report(step + 1, float(np.mean(scores)))
            scores.clear()
    return model.networks()
