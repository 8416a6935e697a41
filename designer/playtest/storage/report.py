"""A playtest as a page that reads and prints without Deckplan."""

from collections.abc import Iterator
from html import escape

from designer.playtest.model.session import Session, log_of
from designer.playtest.model.wording import date_text, result_text, seats_text, verdict
from engine.analysis.findings.wording import counted
from engine.core.events import EVERYONE, Event
from engine.core.html_page import html_page
from engine.core.recording import Note
from engine.core.runtime.state import NOBODY

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #18212b; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; }
h2 { border-bottom: 1px solid #c3ccd7; margin-top: 2rem; }
th { text-align: left; color: #566474; font-weight: normal; padding-right: 1.5rem; vertical-align: top; }
.maps { display: flex; gap: 1rem; } figure { flex: 1; margin: 1rem 0; } img { width: 100%; }
figcaption, .aside { color: #566474; font-size: 13px; }
.line { margin: 0; padding-left: .6rem; border-left: 3px solid #c3ccd7; white-space: pre-wrap; }
.side0 { border-color: #0072b2; } .side1 { border-color: #a8447f; }
.phase { margin: .7rem 0 .2rem; padding: 0; border: none; } .phase, .death, .end { font-weight: 600; }
.die { border: 1px solid #566474; border-radius: 3px; padding: 0 .3em; margin-left: .3em; font-size: 13px; }
.die.side0 { border-color: #0072b2; color: #0072b2; } .die.side1 { border-color: #a8447f; color: #a8447f; }
.note { margin: .5rem 0; padding: .4rem .6rem; background: #e3f4ed; border-radius: 4px; white-space: pre-wrap; }
"""


def _note(session: Session, note: Note) -> str:
    place = f", {session.game.place_name(session.scenario, note.place)}" if note.place else ""
    return f'<p class="note"><b>Turn {note.turn}{escape(place)}:</b> {escape(note.text)}</p>'


def _line(session: Session, event: Event) -> str:
    rolls = ["".join(f'<span class="die side{side}">{die}</span>' for die in dice) for side, dice in event.rolls()]
    roles = ("attacker", "defender") if event.defender_dice else ()
    dice = "".join(f' <span class="aside">{role}</span>{roll}' for role, roll in zip(roles, rolls, strict=False))
    dice = dice or "".join(rolls)
    secret = ""
    if event.only_for != EVERYONE:
        secret = f' <span class="aside">(secret: {session.game.sides[event.only_for].title} only)</span>'
    return f'<p class="line {event.kind} side{event.side}">{escape(event.text)}{dice}{secret}</p>'


def _story(session: Session, viewer: int) -> Iterator[str]:
    notes: dict[int, list[Note]] = {}
    for note in session.notes:
        notes.setdefault(session.events_at(min(note.move, len(session.steps))), []).append(note)
    yield from (_note(session, note) for note in notes.get(0, ()))
    turn = 0
    for count, event in enumerate(log_of(session.tip), 1):
        if event.turn != turn:
            turn = event.turn
            yield f"<h3>Turn {turn}</h3>"
        if event.is_seen_by(viewer):
            yield _line(session, event)
        yield from (_note(session, note) for note in notes.get(count, ()))


def report_html(session: Session, pictures: dict[str, str], viewer: int = NOBODY) -> str:
    """Tells what the side `viewer` knows, or all for NOBODY. `pictures` maps a caption to a PNG in base 64."""
    game, end = session.game, session.tip
    facts = {"Game": game.title, "Played": date_text(session.played), "Seats": seats_text(session)}
    if end.is_over():
        why = game.reason_text(session.scenario, end.reason)
        facts["Result"] = f"{verdict(game, end.winner)} in turn {end.turn}. {why}"
    else:
        facts["Result"] = result_text(game, end)
    facts |= {"Length": counted(len(session.steps), "move"), "Seed": str(session.seed)}
    if session.fault:
        facts["Damaged at"] = str(session.fault)
    title = f"Playtest of {session.scenario.title}"
    parts = [
        f"<h1>{escape(title)}</h1><table>",
        *(f"<tr><th>{name}</th><td>{escape(fact)}</td></tr>" for name, fact in facts.items()),
        '</table><div class="maps">',
        *(
            f'<figure><img alt="{name}" src="data:image/png;base64,{png}"><figcaption>{name}</figcaption></figure>'
            for name, png in pictures.items()
        ),
        "</div>",
        *(["<h2>Notes</h2>", *(_note(session, note) for note in session.notes)] if session.notes else []),
        "<h2>The game</h2>",
        *_story(session, viewer),
    ]
    return html_page(title, _STYLE, parts)
