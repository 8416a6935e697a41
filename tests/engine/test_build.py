import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

from engine import build


def test_builds_are_kept_apart_by_the_version_of_mypy():
    assert version("mypy") == build.MYPY_VERSION


def test_an_edit_to_the_rules_needs_another_build(tmp_path, monkeypatch):
    package = tmp_path / "engine"
    (package / "game" / "rules").mkdir(parents=True)
    monkeypatch.setattr(build, "PACKAGE", package)
    folders = set()
    for text in ("a = 1", "a = 2", "a = 1"):
        (package / "game" / "rules" / "fire.py").write_text(text)
        folders.add(build.build_folder(quick=False))
    assert len(folders) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="it moves the cache and the compiler by Linux's variables")
def test_without_a_compiler_games_are_played_and_the_cause_is_named(tmp_path):
    shutil.copytree(build.PACKAGE, tmp_path / "engine", ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    script = (
        "import sys; from engine import api, build; "
        "print(api.simulate(api.load_scenario(sys.argv[1]), games=2, jobs=1).games, build.slow_notice())"
    )
    ship = build.PACKAGE.parent / "scenarios" / "intruder" / "first-watch.json"
    bare = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "CC": str(tmp_path / "absent"), "DECKPLAN_PURE": "0"}
    said = subprocess.check_output([sys.executable, "-c", script, ship], cwd=tmp_path, env=bare, text=True)
    assert said.startswith("2 The engine runs as plain Python") and "no C compiler" in said


def test_an_installed_engine_can_be_translated_among_other_packages(tmp_path):
    """As when a compiler comes after `pip install`."""
    (tmp_path / "site" / "engine").mkdir(parents=True)
    for name in ("typing_extensions.py", "engine/__init__.py", "engine/dice.py"):
        (tmp_path / "site" / name).write_text("SIDES = 6\n")
    script = (
        "import os, pathlib; from engine import build, compiler; "
        f"work = pathlib.Path({str(tmp_path)!r}); os.chdir(work / 'site'); build.PACKAGE = work / 'site' / 'engine'; "
        "compiler.translated(['engine/dice.py'], work, quick=True)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=build.PACKAGE.parent, check=True)
    assert any("SIDES" in file.read_text() for file in (tmp_path / "c").rglob("__native*.c"))


def test_a_build_that_is_starting_is_not_said_to_have_failed(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "cache", lambda: tmp_path)
    assert build.progress() == "starting"
    build.note("failure", "no C compiler")
    assert (build.progress(), build.why_unbuilt()) == ("starting", "no C compiler")
