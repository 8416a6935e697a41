"""Damages each kind of file at random, and gives it to its command: `uv run python -m tools.mutants [COUNT]`.

A command may accept the file or refuse it with a message. It may not raise.
"""

import contextlib
import io
import json
import os
import re
import shutil
import sys
import tempfile
import traceback
import zipfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from designer.cli.main import main as deckplan
from engine.core.errors import DeckplanError, Unplayable
from engine.core.runtime.chance import Chance
from engine.formats.native.box_file import load_box, save_box
from engine.formats.native.scenario_file import load_scenario
from engine.games import game_of

SAMPLES = Path(__file__).parents[1] / "tests" / "samples"
ODD_NUMBERS = [-1, 0, 1, 7, 255, 10**30, 1.5, 1e308]
ODD_VALUES: list[object] = [None, True, *ODD_NUMBERS, "", " ", "x", "<b>", "a b", [], {}, [[]], [-1, 999]]
ODD_WORDS = ["", "-1", "0", "7", "99999999999999999999", "1e999", "nan", "1.5", "x", "&lt;"]


def slots(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutate_json(content: bytes, rng: Random) -> bytes:
    data = json.loads(content)
    every = list(slots(data))
    # Long lists of numbers would otherwise take nearly every hit.
    holder, key = rng.choices(every, [1 / len(holder) if isinstance(holder, list) else 1 for holder, _ in every])[0]
    luck = rng.random()
    if luck < 0.2:
        del holder[key]
    elif luck < 0.3 and isinstance(holder, list):
        holder.append(holder[key])
    else:
        alike = [other[name] for other, name in every if type(other[name]) is type(holder[key])]
        holder[key] = json.loads(json.dumps(rng.choice(alike if luck < 0.55 else ODD_VALUES)))
    return json.dumps(data).encode()


def mutate_xml(content: bytes, rng: Random) -> bytes:
    text = content.decode()
    found = rng.choice(list(re.finditer(r'(?<==")[^"]*(?=")|(?<=>)[^<\s][^<]*|<[^<>]*/>| \w+="[^"]*"', text)))
    return (text[: found.start()] + rng.choice(ODD_WORDS) + text[found.end() :]).encode()


def mutate_zip(content: bytes, rng: Random) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w") as new:
        victim = rng.choice([*old.namelist(), *["manifest.json"] * 8])
        for name in old.namelist():
            new.writestr(name, mutate(old.read(name), rng) if name == victim else old.read(name))
    return out.getvalue()


def mutate(content: bytes, rng: Random) -> bytes:
    structured = {b"{": mutate_json, b"<": mutate_xml, b"P": mutate_zip}.get(content[:1])
    if structured and rng.random() < 0.85:
        return structured(content, rng)
    at = rng.randrange(len(content))
    return rng.choice(
        [content[:at], content[:at] + rng.randbytes(2) + content[at + 2 :], content[:at] + content[at + 9 :]]
    )


def play_a_little(file: Path) -> None:
    """A damaged scenario that shows no error must still play."""
    try:
        scenario = load_scenario(file)
        state = game_of(scenario).prepare(scenario).start(Chance(1), logged=True)
    except (Unplayable, DeckplanError):
        return
    rng = Random(1)
    for _ in range(40):
        if not state.is_over():
            state.play(rng.choice(state.legal_texts()))


def originals(folder: Path) -> Iterator[tuple[Path, str]]:
    """Each kind of file, with the command that reads it."""
    for pattern, command in (("*.scenario.json", "check"), ("*.recording.json", "replay"), ("*.deckpack", "unpack")):
        for sample in sorted(SAMPLES.rglob(pattern)):
            yield sample, command
    for sample in sorted(SAMPLES.glob("format-2/*.game.json")):
        yield sample, "replay"
        scenario = folder / sample.name.replace(".game", "")
        scenario.write_text(json.dumps(json.loads(sample.read_bytes())["scenario"]), encoding="utf-8")
        yield scenario, "check"
    save_box(load_box(), folder / "box.json")
    yield folder / "box.json", "box --box"
    yield SAMPLES / "sulkweb-mission.json", "import"
    for name, suffix in (
        ("stealers/first-contact", "tmx"),
        ("stealers/first-contact", "tmj"),
        ("stealers/below-decks", "tmx"),
        ("stealers/black-box", "tmj"),
        ("intruder/halcyon-station", "graphml"),
        ("intruder/the-companys-man", "graphml"),
    ):
        exported = folder / f"{Path(name).name}.{suffix}"
        with contextlib.redirect_stdout(io.StringIO()):
            assert deckplan(["export", name, "-o", str(exported)]) == 0
        yield exported, "import"


def faults(count: int, folder: Path, seed: int = 1) -> tuple[int, list[str]]:
    found: dict[str, str] = {}
    rng, tried = Random(seed), 0
    for original, command in originals(folder):
        file, output = folder / f"mutant{original.suffix}", folder / "out" / "result"
        for _ in range(count):
            tried += 1
            file.write_bytes(mutate(original.read_bytes(), rng))
            shutil.rmtree(output.parent, ignore_errors=True)
            output.parent.mkdir()
            said = io.StringIO()
            try:
                with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(said):
                    writes = command in ("import", "unpack")
                    status = deckplan([*command.split(), str(file), *["-o", str(output)] * writes])
                assert status == 0 or (status in (1, 2) and file.name in said.getvalue()), said.getvalue()
                assert status == 0 or not output.exists(), "a refusal left something behind"
                if status == 0 and command in ("check", "import"):
                    play_a_little(file if command == "check" else output)
            except Exception as failure:
                place = "".join(traceback.format_tb(failure.__traceback__)[-3:])
                found.setdefault(place, f"{original.name}:\n{place}{failure!r}")
    return tried, list(found.values())


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        files, reports = faults(int(sys.argv[1]) if sys.argv[1:] else 500, Path(scratch))
    print(*reports, f"{files:,} damaged files: {len(reports)} faults", sep="\n\n")
    sys.exit(bool(reports))
