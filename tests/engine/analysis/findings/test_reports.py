import csv
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from engine.analysis.findings.exports import export_report
from engine.analysis.findings.html_report import report_html
from engine.analysis.findings.reports import report_of
from engine.analysis.findings.wording import percent
from engine.analysis.running.batch import Plan, Sample
from engine.analysis.running.summary import Ending, Played
from engine.analysis.studies.compare import comparing
from engine.analysis.studies.levers import parse_lever
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from engine.analysis.studies.sweep import sweeping
from engine.core.errors import FileError
from engine.core.game import BotSpec
from tests.engine.analysis.rigs import BUNDLED, HERE, brief, lottery, summary, won


def test_a_few_is_never_shown_as_none():
    assert [percent(share) for share in (0, 0.0001, 0.004, 0.5, 0.996, 0.9999, 1)] == [
        *("0%", "<0.1%", "0.4%", "50%", "99.6%", ">99.9%", "100%")
    ]


def test_a_typical_win_has_the_commonest_reason_and_a_middling_length():
    games = summary((0, "rare", 5), (0, "usual", 2), (0, "usual", 9), (0, "usual", 4), (1, "lost", 30))
    assert games.typical(0) == Played(3, Ending(0, "usual", 4))
    assert games.typical(2) is None
    assert [games.by_length()[end].number for end in (0, -1)] == [1, 4]


@pytest.mark.parametrize("name", BUNDLED)
def test_charts_account_for_every_game_and_findings_point_at_them(name):
    report = report_of(final(simulating(brief(name), Plan(40), HERE)))
    figures = {figure.id: figure for figure in report.figures}
    for figure in ("outcomes", "length"):
        assert sum(mark.games.count for mark in figures[figure].marks) == 40
    assert figures["settling"].marks[-1].value == report.shares.rate(0).value
    assert figures["survivors"].marks[0].value == pytest.approx({BUNDLED[0]: 5, BUNDLED[1]: 9}[name], abs=0.5)
    assert {finding.figure for finding in report.findings} <= {*figures, *(heat.id for heat in report.maps)}
    assert all(finding.text.rpartition(". ")[2].startswith("Try ") for finding in report.findings)
    assert "40 games" in report.basis and "standard" in report.basis


def test_what_is_never_used_is_found():
    entries = [{"id": "C", "at": [0, 4], "side": "W"}]
    report = report_of(final(simulating(lottery(entries=entries), Plan(60), HERE)))
    assert {"0,4", "4,4"} <= report.maps[-1].counts.keys() and "4,1" not in report.maps[-1].counts
    finding = next(finding for finding in report.findings if finding.text.startswith("Entry point C is never used."))
    assert finding.places == ("@C",)


def test_an_entry_point_that_a_marine_stands_on_is_found_unless_it_is_shut_or_no_blip_is_left():
    def blocked(entry, per_turn):
        scenario = lottery(entries=[{"id": "C", "at": [0, 1], "side": "W"} | entry], objectives=[], turn_limit=1)
        scenario = scenario.replace(blips=scenario.blips.replace(per_turn=per_turn))
        report = report_of(final(simulating(scenario, Plan(20), HERE)))
        return [finding.text for finding in report.findings if finding.figure == "entries-blocked"]

    assert blocked({}, 1)[0].startswith("For a turn or more a Marine stands on entry point C in 100% of games")
    assert blocked({"shut": True}, 1) == blocked({}, 0) == []


def test_the_bars_of_other_bots_have_short_names_that_differ():
    simulation = final(simulating(lottery(), Plan(20), HERE))

    def labels(bot):
        other = Sample(replace(simulation.trial, bots=(BotSpec.parse(bot), BotSpec())), won(1, 1))
        return [mark.label for mark in report_of(replace(simulation, other_bots=(other,))).figures[0].marks]

    assert labels("expert") == ["Standard against standard", "Expert against standard"]
    assert len(set(labels("standard+no-cp"))) == 2


def test_a_result_that_hangs_on_the_bots_says_so():
    simulation = final(simulating(lottery(35, 65), Plan(200), HERE))
    expert = replace(simulation.trial, bots=(BotSpec("expert"), BotSpec()))

    def first_finding(wins):
        findings = report_of(replace(simulation, other_bots=(Sample(expert, won(*wins)),))).findings
        return next(finding.text for finding in findings if finding.figure == "bots")

    assert re.fullmatch("It matters who plays: .* 60% of 100 with expert Marines .*", first_finding((60, 40)))
    assert "no clear difference" in first_finding((36, 64))


def test_the_page_stands_alone_repeats_and_keeps_text_plain():
    scenario = lottery(title="<script>alert(1)</script> & co")
    scenario = scenario.replace(objectives=tuple(o.replace(name=f"<b>{o.name}") for o in scenario.objectives))

    def page(workers):
        studies = [
            simulating(scenario, Plan(40), workers),
            comparing(scenario, lottery(2), Plan(20), workers),
            sweeping(scenario, [parse_lever(scenario, "blips.bag.1=1..3")], Plan(10), workers),
            sweeping(scenario, [parse_lever(scenario, f"blips.bag.{n}=1..2") for n in (1, 3)], Plan(10), workers),
        ]
        return report_html(*(report_of(final(study)) for study in studies))

    html = page(HERE)
    assert html == page(replace(HERE, count=3, chunk_seconds=0.0001))
    assert "<script" not in html and "<b>" not in html and "&lt;b&gt;crowd" in html
    assert all(link.startswith("#") and f'id="{link[1:]}"' in html for link in re.findall('(?:href|src)="(.*?)"', html))
    assert len([ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", html, re.DOTALL)]) >= 9


def test_csv_and_json_hold_the_figures_and_no_formula(tmp_path):
    comparison = final(comparing(lottery(3), lottery(title="=1+1 é"), Plan(50), HERE))
    for name in ("out.csv", "out.JSON"):
        export_report(report_of(comparison), tmp_path / name)
    _, b, difference = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert b["name"] == "'=1+1 é" and b["bots"] == "marines=standard stealers=standard"
    assert float(difference["rate"]) == comparison.difference.value < 0
    assert json.loads((tmp_path / "out.JSON").read_bytes())["difference"] == comparison.difference.value
    with pytest.raises(FileError, match=r"\.csv, \.json or \.html"):
        export_report(report_of(comparison), tmp_path / "out.txt")


def test_powers_are_shown_by_name_and_keep_their_keys_in_json():
    ship = brief("intruder/halcyon-station").replace(known_powers=("dart-immune",))
    report = report_of(final(simulating(ship, Plan(4), HERE)))
    (powers,) = (figure for figure in report.figures if figure.id == "powers")
    assert "Immune to darts" in [mark.label for mark in powers.marks] and "Dart immune" not in report_html(report)
    assert "Dart immune" in report.data["measures"]["powers"]
