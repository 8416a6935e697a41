import importlib
import json
import os

import pytest

from engine.core.errors import FileError
from engine.formats.files import MAX_FILE, file_stem, write_atomically
from engine.formats.native.scenario_file import bundled, load_scenario, parse_scenario, read_scenario, scenario_text
from engine.games import GAME_IDS, game_of

SMALL = {
    "format": 1,
    "game": "stealers",
    "title": "Épave",
    "rows": ["..."],
    "pieces": [{"kind": "marine", "at": [0, 0], "facing": "E"}],
}
TEXT = json.dumps(SMALL, ensure_ascii=False, indent=1)


def parse(content):
    content = json.dumps(content) if isinstance(content, dict | list) else content
    return parse_scenario(content.encode() if isinstance(content, str) else content, "my.json")


def nested(depth):
    condition = {"test": "turn"}
    for _ in range(depth - 1):
        condition = {"test": "not", "of": condition}
    return SMALL | {"objectives": [{"name": "deep", "condition": condition}]}


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_scenario_has_a_briefing_and_no_problem(name):
    scenario = load_scenario(name)
    assert game_of(scenario).check(scenario) == []
    assert scenario.summary and all(dict(scenario.briefing).values())
    assert parse(scenario_text(scenario)) == scenario


@pytest.mark.parametrize("game", GAME_IDS)
def test_generated_scenarios_come_back_equal_and_in_the_same_words(game):
    for seed in range(40):
        scenario = importlib.import_module(f"tests.engine.{game}.generate").random_scenario(seed)
        text = scenario_text(scenario)
        assert parse(text) == scenario
        assert scenario_text(parse(text)) == text


def test_a_row_or_piece_stands_on_a_line_of_its_own():
    lines = scenario_text(parse(SMALL)).splitlines()
    assert '  "..."' in lines
    assert '  {"kind": "marine", "at": [0, 0], "facing": "E"}' in lines


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("marine", "Marine").replace('"E"', '"e"').replace("stealers", "STEALERS"),
        {"$schema": "stealers.schema.json"} | SMALL,
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    assert parse(content) == parse(TEXT)


def test_a_partial_table_is_read_over_its_default():
    kinds = parse(SMALL | {"rules": {"kinds": {"Stealer": {"ap": 4}}}}).rules.kinds
    assert (kinds["stealer"].ap, kinds["stealer"].combat_dice, kinds["flamer"].weapon) == (4, 3, "flamer")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (TEXT[:60], r"line \d+, column \d+: the file ends too early"),
        ('{"format": 1,}', "no comma before }"),
        ('{"format": 1, "format": 1}', '"format" stands twice'),
        (TEXT.encode("cp1252"), "line 4: this is not UTF-8"),
        (TEXT.replace("Épave", r"\ud800"), "half of a character"),
        ("[" * 100_000, "nested too deeply"),
        ([], "expected a scenario"),
        ({"game": "stealers"}, '"format" is missing'),
        (SMALL | {"format": 3, "novelty": 1}, "format 3 is from a newer Deckplan"),
        (SMALL | {"game": "stelers"}, 'nearest known one is "stealers"'),
        (SMALL | {"turn_limt": 3}, 'unknown key "turn_limt"; the nearest known one is "turn_limit"'),
        (SMALL | {"rows": "..."}, 'rows: expected a list […], but found "..."'.replace("[…]", ".+")),
        (SMALL | {"pieces": [{"kind": "marine", "facing": "up"}]}, 'pieces.0.facing: "up" is not one of N, E, S, W'),
        (SMALL | {"pieces": [{"at": [0, 0]}]}, 'pieces.0: the key "kind" is missing'),
        (SMALL | {"pieces": [{"kind": "marine", "at": [0]}]}, "pieces.0.at: expected 2 entries"),
        (SMALL | {"rows": ["." * 257]}, "limit is 256"),
        (SMALL | {"rows": ["." * 100] * 51}, "limit is 5,000"),
        (SMALL | {"pieces": SMALL["pieces"] * 1001}, "pieces: it has 1,001 entries, and the limit is 1,000"),
        (nested(33), "objectives.0.condition: conditions are nested more than 32 deep"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_with_its_name_the_place_and_the_cause(content, message):
    with pytest.raises(FileError, match=f"^my.json: .*{message}"):
        parse(content)


def test_conditions_may_nest_to_the_limit():
    assert parse(scenario_text(parse(nested(32)))) == parse(nested(32))


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(MAX_FILE + 1)
    with pytest.raises(FileError, match="16 MB"):
        read_scenario(tmp_path / "huge.json")


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="no space left"):
        write_atomically(tmp_path / "a.json", "new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.json": "old"}


@pytest.mark.parametrize(
    ("title", "stem"),
    [("../Fire & <b>steel</b>", "fire-b-steel-b"), ("幽霊船", "幽霊船"), ("=?", "untitled"), ("NUL", "nul-scenario")],
)
def test_a_title_makes_a_safe_file_name(title, stem):
    assert file_stem(title) == stem
