"""Reports as one HTML page that needs no other file and no script. The same games always give the same page."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape

from engine.analysis.findings.model import Figure, HeatMap, Report
from engine.analysis.findings.svg import figure_svg
from engine.analysis.findings.wording import INTERVAL_NOTE, amount, counted, percent, side_title, with_span
from engine.core.html_page import html_page
from engine.core.runtime.state import DRAW

# Draws a report's heat map, with its legend, as a PNG file.
MapPainter = Callable[[Report, HeatMap], bytes]

_HOTTEST = 5
_STYLE = """
:root { --page: #eef1f5; --card: #fff; --text: #18212b; --muted: #566474; --line: #d5dce4; --warn: #9a6200;
  --side0: #0072b2; --side1: #a8447f; --side2: #78848f; --plain: #dd8f00; color-scheme: light dark }
@media screen and (prefers-color-scheme: dark) { :root { --page: #161b22; --card: #1d242d; --text: #e3e9f0;
  --muted: #97a5b5; --line: #323d4a; --warn: #f2b134; --side0: #56b4e9; --side1: #d98bc0; --side2: #8d99a6 } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--text); background: var(--page); max-width: 1120px;
  margin: auto; padding: 24px; overflow-wrap: anywhere }
h1 { margin: 0 } h3 { margin: 0 0 8px; font-size: 15px } h2 { margin: 2px 0; font-size: 22px }
section { margin: 28px 0 } a { color: var(--muted) } li { margin: 4px 0 } .warning::marker { color: var(--warn) }
.muted, figcaption, footer { color: var(--muted); margin: 4px 0; font-size: 13px }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); gap: 14px }
figure { background: var(--card); border: 1px solid var(--line); border-radius: 8px; margin: 0; padding: 14px;
  break-inside: avoid } figure:target { border-color: var(--warn) } figure:only-child { grid-column: 1 / -1;
  max-width: 760px } img, svg { width: 100% }
.shares { display: flex; height: 18px; border-radius: 5px; overflow: hidden; margin: 12px 0 6px }
.shares, .key { print-color-adjust: exact } .key { display: inline-block; width: 10px; height: 10px; margin: 0 5px 0 0 }
.side0 { --is: var(--side0) } .side1 { --is: var(--side1) } .side2 { --is: var(--side2) } .plain { --is: var(--plain) }
.key, .shares div { background: var(--is) } rect, circle, polygon { fill: var(--is) }
polyline { fill: none; stroke: var(--is); stroke-width: 2 } text { font-size: 12px; fill: var(--muted) }
text.value { fill: var(--text); pointer-events: none } .grid { stroke: var(--line) }
.whisker { stroke: var(--text); stroke-width: 1.5 } .reference { stroke: var(--muted); stroke-dasharray: 4 3 }
"""


def _key(side: int | None, words: str) -> str:
    return f'<span class="key side{side}"></span>{escape(words)} &nbsp; '


def _shares(report: Report) -> Iterator[str]:
    if report.shares:
        rates = {winner: report.shares.rate(winner) for winner in (0, DRAW, 1)}
        parts = "".join(
            f'<div class="side{side}" style="width:{rate.value:.2%}"></div>' for side, rate in rates.items()
        )
        yield f'<div class="shares">{parts}</div>'
        for winner, rate in rates.items():
            if rate.count or winner != DRAW:
                yield _key(winner, f"{side_title(report.trial.game, winner)} {with_span(rate)}")


def _plans(report: Report) -> Iterator[str]:
    for plan in report.plans:
        yield f"<p><strong>{_key(plan.side, plan.title)}</strong><br>{escape(' '.join(plan.sentences))}</p>"


def _card(anchor: str, title: str, body: str, caption: str) -> str:
    return f'<figure id="{escape(anchor)}"><h3>{escape(title)}</h3>{body}<figcaption>{caption}</figcaption></figure>'


def _chart(anchor: str, figure: Figure) -> str:
    keys = "".join(_key(series.side, series.name) for series in figure.series) if figure.kind == "columns" else ""
    caption = (keys if figure.series and figure.series[0].name else "") + escape(figure.note)
    body = figure_svg(figure) if figure.marks else '<p class="muted">None in these games.</p>'
    return _card(anchor, figure.title, body, caption)


def _heat_map(anchor: str, report: Report, heat: HeatMap, paint: MapPainter | None) -> str:
    trial, body = report.trial, ""
    if paint:
        body = f'<img alt="{escape(heat.title)}" src="data:image/png;base64,{b64encode(paint(report, heat)).decode()}">'
    places = sorted(heat.counts, key=lambda place: (-heat.counts[place].total, place))[:_HOTTEST]
    names = [trial.game.place_name(trial.scenario, place) for place in places]
    if heat.unused:
        caption = f"{counted(len(heat.counts), 'place')}"
    else:
        caption = f"{amount(heat.total / heat.games)} {heat.what} a game"
        shares = (heat.counts[place].total / max(1, heat.total) for place in places)
        names = [f"{name} ({percent(share)})" for name, share in zip(names, shares, strict=True)]
    more = "; …" if len(heat.counts) > _HOTTEST else "."
    return _card(anchor, heat.title, body, escape(f"{caption}{': ' * bool(names)}{'; '.join(names)}{more}"))


def _section(number: int, report: Report, paint: MapPainter | None) -> Iterator[str]:
    yield f'<section><p class="muted">{escape(report.title)}</p><h2>{escape(report.headline)}</h2>'
    yield f'<p class="muted">{escape(report.basis)}</p>'
    yield from _shares(report)
    yield from _plans(report)
    yield "<ul>"
    for finding in report.findings:
        link = f'<a href="#r{number}-{escape(finding.figure)}">See&nbsp;it</a>'
        yield f'<li class="{finding.tone}">{escape(finding.text)} {link}</li>'
    yield '</ul><div class="cards">'
    yield from (_chart(f"r{number}-{figure.id}", figure) for figure in report.figures)
    yield from (_heat_map(f"r{number}-{heat.id}", report, heat, paint) for heat in report.maps)
    yield "</div></section>"


def report_html(*reports: Report, paint: MapPainter | None = None) -> str:
    """Without `paint`, a heat map is a list of its hottest places."""
    trial = reports[0].trial
    title = escape(trial.scenario.title)
    lines = [
        f'<h1>{title}</h1><p class="muted">A scenario for {escape(trial.game.title)}. Balance report by Deckplan.</p>',
        *(line for number, report in enumerate(reports, 1) for line in _section(number, report, paint)),
        f"<footer>{INTERVAL_NOTE} Bots played these games; people may do better or worse.</footer>",
    ]
    return html_page(f"{trial.scenario.title}: balance report", _STYLE, lines)
