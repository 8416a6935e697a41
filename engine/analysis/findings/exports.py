"""A report as a CSV, JSON or HTML file."""

import csv
import io
import json
from pathlib import Path
from typing import Any

from engine.analysis.findings.html_report import MapPainter, report_html
from engine.analysis.findings.model import Report
from engine.core.errors import FileError
from engine.formats.files import write_atomically

SUFFIXES = (".csv", ".json", ".html")


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return round(value, 6) if isinstance(value, float) else value


def report_csv(report: Report) -> str:
    """Each row names the bots and the seed, so that rows from several files can share a sheet."""
    text = io.StringIO()
    headings, *rows = report.rows
    bots = " ".join(f"{side}={bot}" for side, bot in report.trial.seats().items())
    table = [(*headings, "bots", "seed"), *((*row, bots, report.trial.seed) for row in rows)]
    csv.writer(text).writerows(map(_cell, row) for row in table)
    return text.getvalue()


def report_json(report: Report) -> str:
    return json.dumps(report.data, indent=1, ensure_ascii=False) + "\n"


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise FileError(path, "the name must end in .csv, .json or .html, which says what to write")


def export_report(report: Report, path: Path | str, paint: MapPainter | None = None) -> None:
    """The format goes by the file's extension."""
    path = Path(path)
    check_suffix(path)
    if path.suffix.lower() == ".csv":
        text = report_csv(report)
        write_atomically(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))  # Excel needs the mark
    else:
        write_atomically(
            path, report_json(report) if path.suffix.lower() == ".json" else report_html(report, paint=paint)
        )
