"""Teaches the expert Stealers' instinct for sieges afresh: `uv run python -m tools.instinct`.

It plays standard Marines on generated sieges, and after every batch of games leans towards the choices that turned out
better than a critic expected. Run it when the cues change, or when the Marines have learnt something new.
"""

import argparse
import json
import math
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers have a core each

import numpy as np

from engine.formats.files import write_atomically
from engine.stealers.setup import INSTINCT
from tools.instinct import network
from tools.instinct.practice import HANDFUL, practise
from tools.instinct.sieges import is_open

HANDFULS = 2  # in a batch
FORESIGHT = (0.9, 0.96)  # at the start, for speed, and at the end, when the critic's errors matter more
REPORT_EVERY = 500


def save(net, path):
    rows = [f"{json.dumps(name)}:{json.dumps(row)}" for name, row in network.in_whole_numbers(net).items()]
    write_atomically(path, "{\n" + ",\n".join(rows).replace(", ", ",") + "\n}\n")


def learn(pool, given):
    boards = [seed for seed, fits in enumerate(pool.map(is_open, range(given.boards), chunksize=10)) if fits]
    print(f"{len(boards)} of {given.boards} sieges can be won by either side", flush=True)
    net = network.newborn(len(boards), np.random.default_rng(0))
    adam, lately = network.Adam(net), []
    for batch in range(given.batches):
        seeds = range(batch * HANDFULS, (batch + 1) * HANDFULS)
        progress = batch / given.batches
        lesson = partial(practise, net, boards, float(np.interp(progress, (0, 1), FORESIGHT)))
        gains, figures = zip(*pool.map(lesson, seeds), strict=True)
        rate = given.rate * (0.52 + 0.48 * math.cos(math.pi * progress))
        adam.climb(net, {name: sum(gain[name] for gain in gains) for name in net}, rate)
        lately += figures
        if (batch + 1) % REPORT_EVERY == 0:
            won, entropy = np.mean(lately, axis=0)
            print(f"{(batch + 1) * HANDFULS * HANDFUL:>9,} games  won {won:.1%}  entropy {entropy:.2f}", flush=True)
            lately = []
            save(net, given.output)
    save(net, given.output)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=2500, help="to draw; the lopsided ones are left out")
    parser.add_argument("--batches", type=int, default=14000, help=f"of {HANDFUL * HANDFULS} games")
    parser.add_argument("--rate", type=float, default=0.004, help="of learning, at the start")
    parser.add_argument("--workers", type=int, default=HANDFULS, help="the result is the same with any number")
    parser.add_argument("--output", type=Path, default=INSTINCT)
    given = parser.parse_args()
    with ProcessPoolExecutor(given.workers) as pool:
        learn(pool, given)


if __name__ == "__main__":
    main()
