"""mypy catches a misspelt key in `view["key"]`, but not in `view.get("key")`. This does."""

import re
from pathlib import Path
from typing import is_typeddict

import pytest

import designer
from engine.intruder.rules import view as intruder_view
from engine.stealers.rules import view as stealers_view


@pytest.mark.parametrize(("game", "view"), [("stealers", stealers_view), ("intruder", intruder_view)])
def test_every_key_that_is_read_with_get_is_in_the_view(game, view):
    known = {key for part in vars(view).values() if is_typeddict(part) for key in part.__annotations__}
    files = [file for part in ("draw", "play") for file in Path(designer.__path__[0], game, part).glob("*.py")]
    read = {key for file in files for key in re.findall(r"""\.get\(["'](\w+)["']""", file.read_text(encoding="utf-8"))}
    assert read
    assert read - known == set()
