"""Text in other scripts than Latin."""

import pytest
from PySide6.QtGui import QFont, QTextLayout

from designer.base.text import in_english, isolated
from designer.base.widgets import label
from designer.cli.main import main
from designer.printing.fonts import font_warning
from designer.printing.text import Paragraph, Style, missing_characters
from engine import api

pytestmark = pytest.mark.usefixtures("qapp")

HEBREW, ARABIC = "ניצחון", "مهمة صعبة"
MISSION = api.load_scenario("stealers/first-contact")


def reads_in_order(layout, *words):
    lefts = [layout.lineAt(0).cursorToX(layout.text().index(word) + 1)[0] for word in words]
    return lefts == sorted(lefts)


def laid_out(text):
    layout = QTextLayout(text, QFont())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return layout


def test_a_hebrew_name_leaves_an_english_sentence_in_order():
    sentence = f"{HEBREW}: 2 of the crew die in “{ARABIC}”, 3 times"
    assert reads_in_order(laid_out(label(sentence).text()), HEBREW, "2 of", "crew", ARABIC, "3 times")
    assert reads_in_order(Paragraph("The Marines win.", Style(9, ""), 500, f"{HEBREW}.")._layout, HEBREW, "The", "win")
    assert in_english(in_english(sentence)) == in_english(sentence)


def test_a_line_of_hebrew_keeps_its_own_direction():
    line = f"{HEBREW} 2 AP {HEBREW}."
    assert isolated(line) == line


def test_arabic_in_italics_has_its_letters():
    if missing_characters(ARABIC):
        pytest.skip("no Arabic font is installed")
    runs = Paragraph(ARABIC, Style(9, "", italic=True), 100)._layout.glyphRuns()
    assert runs
    assert all(all(run.glyphIndexes()) for run in runs)


def test_a_character_that_no_font_has_is_named(tmp_path, capsys):
    assert font_warning(MISSION) == ""
    rare = "\U0010fffd"  # for private use, so in no font
    api.save_scenario(MISSION.replace(title=f"Go {rare}"), tmp_path / "a.json")
    assert main(["export", str(tmp_path / "a.json"), "-o", str(tmp_path / "a.pdf"), "--part", "mission"]) == 0
    assert "U+10FFFD" in capsys.readouterr().err
