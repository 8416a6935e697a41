import json
import zipfile

import pytest

from designer.cli.main import main
from designer.printing.booklet import Booklet
from designer.printing.options import Options
from engine import api
from engine.core.recording import Note, Recording
from tests.designer.printing.paper import read_back, words
from tests.engine.test_secrets import AMBUSH, WON, mission

pytestmark = pytest.mark.usefixtures("qapp")

SECRETS = ("stealerbrief", "ambush", "trap", "twist", "lurcher", "spit", "secretvalues", "hides7")
BLIP = {"kind": "blip", "at": [6, 0], "value": 7}
MISSION = mission(notes="SECRETNOTE", pieces=[{"kind": "marine", "at": [0, 0]}, BLIP])


def pages_of(scenario, **options):
    """The text of the pages of each title, in lower case and without spaces."""
    texts, booklet = {}, Booklet(scenario, Options(**options))
    for page, paper in zip(booklet.pages, read_back(booklet).pages, strict=True):
        texts[page.title] = texts.get(page.title, "") + words(paper).replace(" ", "").lower()
    return texts


def found_in(text):
    return {word for word in (*SECRETS, "marinebrief", "secretnote") if word in text}


def test_the_players_copy_has_secrets_only_where_they_can_be_kept():
    pages = pages_of(MISSION)
    assert {title: found for title, text in pages.items() if (found := found_in(text))} == {
        "For the Marines only": {"marinebrief"},
        "For the Stealers only": {"stealerbrief", "secretvalues"},
        "Secret cards": {"ambush", "trap", "twist", "lurcher", "spit"},
        "Secret counters": {"lurcher"},
        "Secret counter backs": {"lurcher", "hides7"},
    }
    assert "thefirsttimethatamarineisinthetrap.“trap”is4,0." in pages["Secret cards"]


def test_the_marines_copy_has_no_secret_on_any_page():
    assert found_in("".join(pages_of(MISSION, copy="marines").values())) == {"marinebrief"}


def test_the_stealers_copy_seals_only_the_message():
    pages = pages_of(MISSION, copy="stealers")
    assert found_in(pages["Mission sheet"]) == {"stealerbrief", "trap", "lurcher", "spit", "secretvalues"}
    assert "twist" in pages["Secret cards"]


def test_a_long_secret_takes_more_cards_and_loses_no_word():
    told = [f"w{number}x" for number in range(1500)]
    many = {"test": "any", "of": [{"test": "kills", "n": n} for n in range(60)]}
    scenario = mission(
        objectives=[AMBUSH | {"condition": many, "effects": [{"do": "message", "text": " ".join(told)}]}]
    )
    text = "".join(pages_of(scenario, parts=("cards",)).values())
    assert all(word in text for word in [*told, "59stealers"])


def test_a_player_alone_lays_out_a_face_down_cat_by_its_letter():
    placed = [{"room": "lab", "kind": "animal", "name": "Jones"}, {"room": "hub", "kind": "dummy"}, {"room": "hub"}]
    ship = api.with_value(api.load_scenario("intruder/halcyon-station"), "counters", placed)
    pages = pages_of(ship, parts=("mission", "cards"))
    assert "letteredcontacts:ain" in pages["Mission sheet"]
    assert "someoneelse" not in "".join(pages.values())
    assert [title for title, text in pages.items() if "jones" in text] == ["Secret counter backs"]


@pytest.mark.parametrize("secrecy", ["usual", "known"])
def test_only_a_card_says_what_arrives_face_down(secrecy):
    arrival = {"do": "bring-counter", "room": "lab", "kind": "animal", "secrecy": secrecy}
    ship = api.with_value(
        api.load_scenario("intruder/halcyon-station"), "objectives", [{"name": "more", "effects": [arrival]}]
    )
    pages = pages_of(ship, parts=("mission", "cards"))
    assert [title for title, text in pages.items() if "ananimalappearsfacedown" in text] == ["Secret cards"]


@pytest.mark.parametrize("suffix", [".json", ".tmx", ".tmj", ".svg"])
def test_export_honours_the_copy(suffix, tmp_path, capsys):
    api.save_scenario(MISSION, source := tmp_path / "source.json")

    def exported(name, *copy):
        assert main(["export", str(source), "-o", str(tmp_path / f"{name}{suffix}"), *copy]) == 0
        return found_in((tmp_path / f"{name}{suffix}").read_text(encoding="utf-8").lower())

    assert exported("players", "--copy", "players") == set()
    assert "trap" in exported("designer", "--copy", "designer")
    assert ("secretnote" in exported("default")) == ("whole copy" in capsys.readouterr().out) == (suffix != ".svg")


def test_a_graph_can_be_the_players_copy(tmp_path):
    notes = api.load_scenario("intruder/halcyon-station").notes[:20].encode()
    for copy in ("players", "designer"):
        assert (
            main(["export", "intruder/halcyon-station", "-o", str(tmp_path / f"{copy}.graphml"), "--copy", copy]) == 0
        )
        assert (notes in (tmp_path / f"{copy}.graphml").read_bytes()) == (copy == "designer")


@pytest.mark.parametrize("notes", [False, True])
def test_a_pack_has_notes_only_if_asked_and_its_report_tells_no_secret(notes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    doom = {"name": "AMBUSH", "when": "turn-end", "effects": [{"do": "stealers-win", "secrecy": "secret"}]}
    scenario = mission(notes="SECRETNOTE", objectives=[doom, WON, AMBUSH | {"name": "TWIST"}])
    api.save_scenario(scenario, "mission.json")
    api.save_recording(Recording(scenario=scenario, notes=(Note(text="SECRETNOTE"),)), "game.json")
    line = "pack mission.json -o a.deckpack --recording game.json --reports --games 2 --jobs 1" + " --notes" * notes
    assert main(line.split()) == 0
    with zipfile.ZipFile("a.deckpack") as pack:
        assert sum(pack.read(name).count(b"SECRETNOTE") for name in pack.namelist()) == 3 * notes
        assert len(json.loads(pack.read("scenarios/mission.json"))["objectives"]) == 3
        assert found_in(pack.read("reports/mission.html").decode().lower()) == set()


def test_a_secret_card_tells_a_new_kind_of_unit_as_the_aid_would():
    kinds = {"lurcher": {"side": "stealers", "ap": 7, "fireproof": True}}
    card = pages_of(mission(rules={"kinds": kinds}), parts=("cards",))["Secret cards"]
    assert "lurcher.ap:7;stepforward:1;" in card and "firedoesnotkillit." in card and "side:" not in card
