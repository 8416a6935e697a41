"""The instinct in real numbers, with a critic that guesses how a game will end, and the gradients of both."""

import numpy as np

from engine.stealers.bots.siege import cues, options
from engine.stealers.bots.siege.instinct import CHOSEN, FULL, HEAVIEST, NEURONS, OPTION, SCENE, VOICES, WEIGHT_ONE

CRITIC_NEURONS = 64
CURIOSITY = 0.001  # the weight of entropy: with much less it stops trying things, and learns less
SCENE_CUES = cues.SCENE_CUES

# Enough sense to begin with that some games are won.
FIRST_NOTIONS = {
    cues.GAIN: 5.0,
    cues.GAIN + 1: 1.0,
    cues.GAIN + 4: 1.0,
    cues.DETOUR: -2.0,
    cues.RISK: -0.5,
    cues.SLAYS: 6.0,
    cues.DEED + options.STRIKE: 3.0,
    cues.DEED + options.CLOSE: -1.0,
    cues.AIMED_AT: -0.5,
    cues.TO_SANCTUM: 8.0,
    cues.CRAMPED: -2.0,
    **{cues.CONVERTS_AT + level: 12.0 if level < 9 else 9.0 for level in range(13)},
}


def newborn(boards, rng):
    direct = np.zeros(len(cues.NAMES))
    direct[list(FIRST_NOTIONS)] = list(FIRST_NOTIONS.values())
    parts = {
        "rows": rng.normal(0, 0.15, (len(cues.NAMES), NEURONS)),
        "direct": direct,
        "voices": rng.normal(0, 0.1, NEURONS),
        "critic rows": rng.normal(0, 0.1, (SCENE_CUES, CRITIC_NEURONS)),
        "critic voices": np.zeros(CRITIC_NEURONS),
        "boards": np.full(boards, 0.4),
    }
    return {name: part.astype(np.float32) for name, part in parts.items()}


def keep_in_bounds(net):
    np.clip(net["rows"], -HEAVIEST / WEIGHT_ONE, HEAVIEST / WEIGHT_ONE, out=net["rows"])


def in_whole_numbers(net):
    """As `Instinct` takes them."""
    rows = np.rint(np.column_stack([net["rows"], net["direct"]]) * WEIGHT_ONE).astype(int).tolist()
    return dict(zip(cues.NAMES, rows, strict=True)) | {VOICES: np.rint(net["voices"] * WEIGHT_ONE).astype(int).tolist()}


class Decisions:
    """A judge's journal as a row of cues for each scene and for each option."""

    def __init__(self, journal):
        scene_number, option_number = np.cumsum(journal == SCENE) - 1, np.cumsum(journal == OPTION) - 1
        cue, amount = journal >> 8, ((journal & 255) - 128) / FULL
        of_scene, of_option = (journal >= 0) & (cue < SCENE_CUES), cue >= SCENE_CUES
        self.scenes = np.zeros((scene_number[-1] + 1, SCENE_CUES), np.float32)
        self.scenes[scene_number[of_scene], cue[of_scene]] = amount[of_scene]
        self.options = np.zeros((option_number[-1] + 1, len(cues.NAMES) - SCENE_CUES), np.float32)
        self.options[option_number[of_option], cue[of_option] - SCENE_CUES] = amount[of_option]
        self.scene_of = scene_number[journal == OPTION]
        self.firsts = option_number[journal == SCENE] + 1
        self.chosen = self.firsts + CHOSEN - journal[journal <= CHOSEN]


def scores_of(net, decisions):
    """Each option's score, and its neurons."""
    rows = net["rows"]
    neurons = decisions.options @ rows[SCENE_CUES:] + (decisions.scenes @ rows[:SCENE_CUES])[decisions.scene_of]
    np.maximum(neurons, 0, out=neurons)
    return neurons @ net["voices"] + decisions.options @ net["direct"][SCENE_CUES:], neurons


def _advantages(guesses, reward, foresight):
    """By generalised advantage estimation. `foresight` is its lambda, from one decision to the next."""
    surprises = np.append(guesses[1:], reward) - guesses
    fading = foresight ** np.arange(len(guesses), dtype=np.float64)
    return (np.cumsum((surprises * fading)[::-1])[::-1] / fading).astype(np.float32)


def add_gradients(gains, net, decisions, board, reward, foresight):
    """Of one game. Adds to `gains` the direction in which each part of the net does better."""
    scenes, scene_of, firsts = decisions.scenes, decisions.scene_of, decisions.firsts
    critic = np.maximum(scenes @ net["critic rows"], 0)
    advantages = _advantages(critic @ net["critic voices"] + net["boards"][board], reward, foresight)
    gains["critic voices"] += advantages @ critic
    gains["critic rows"] += scenes.T @ (np.outer(advantages, net["critic voices"]) * (critic > 0))
    gains["boards"][board] += advantages.mean()

    scores, neurons = scores_of(net, decisions)
    scores -= np.maximum.reduceat(scores, firsts)[scene_of]
    scores -= np.log(np.add.reduceat(np.exp(scores), firsts))[scene_of]
    chances = np.exp(scores)
    entropy = -np.add.reduceat(chances * scores, firsts)
    pull = -chances * (advantages[scene_of] + CURIOSITY * (scores + entropy[scene_of]))
    pull[decisions.chosen] += advantages
    inward = np.outer(pull, net["voices"]) * (neurons > 0)
    gains["voices"] += pull @ neurons
    gains["direct"][SCENE_CUES:] += pull @ decisions.options
    gains["rows"][SCENE_CUES:] += decisions.options.T @ inward
    gains["rows"][:SCENE_CUES] += scenes.T @ np.add.reduceat(inward, firsts)
    return entropy.mean()


class Adam:
    def __init__(self, net):
        self.steps = 0
        self.means = {name: np.zeros_like(part) for name, part in net.items()}
        self.squares = {name: np.zeros_like(part) for name, part in net.items()}

    def climb(self, net, gains, rate):
        self.steps += 1
        for name, gain in gains.items():
            self.means[name] += 0.1 * (gain - self.means[name])
            self.squares[name] += 0.005 * (gain * gain - self.squares[name])
            spread = np.sqrt(self.squares[name] / (1 - 0.995**self.steps)) + 1e-4
            haste = {"direct": 3, "critic rows": 0.5, "critic voices": 0.2}.get(name, 1)
            net[name] += rate * haste * self.means[name] / (1 - 0.9**self.steps) / spread
        keep_in_bounds(net)
