"""The commands `pack` and `unpack`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from designer.cli import drawing
from designer.cli.common import AsJson, Force, complain, console, print_json, refuse_existing
from designer.printing.offscreen import start_qt
from designer.printing.options import Options
from engine.core.data import to_data
from engine.core.errors import DeckplanError, FileError
from engine.formats.native.recording_file import load_recording, recording_text
from engine.formats.pack.model import SUFFIX, About, Member, Pack, load_member, refuse_errors
from engine.formats.pack.reader import OpenedPack, in_the_way, read_pack, unpack
from engine.formats.pack.writer import save_pack

app = typer.Typer()

_ABOUT, _EXTRAS = "The manifest", "What goes with the scenarios"


def _load_members(names: list[str]) -> tuple[list[Member], Pack | None]:
    """The scenarios, and the first pack among the names."""
    members: list[Member] = []
    first, named = None, []
    for name in names:
        found = read_pack(Path(name)).pack if name.lower().endswith(SUFFIX) else None
        first = first or found
        added = found.members if found else [load_member(name)]
        members += added
        named += [(f"{name}: {member.stem}" if found else name, member.scenario) for member in added]
    refuse_errors(named)
    return members, first


def _with_recordings(members: list[Member], paths: list[Path]) -> list[Member]:
    """Each goes with its own scenario, or else with another revision of it."""
    members = list(members)
    for path in paths:
        recording = load_recording(path)
        played = recording.scenario
        same = [n for n, member in enumerate(members) if member.scenario == played]
        same += [n for n, m in enumerate(members) if (m.scenario.game, m.scenario.title) == (played.game, played.title)]
        if not same:
            raise FileError(path, f"this is a game of “{played.title}”, which is not in the pack")
        member = members[same[0]]
        members[same[0]] = replace(member, recordings=(*member.recordings, recording_text(recording).encode()))
    return members


def _with_drawings(members: list[Member], sheets: Options | None, *, needed: bool) -> list[Member]:
    try:
        start_qt()
    except DeckplanError as failure:
        if needed:
            raise
        complain(f"warning: the pack gets no thumbnails: {failure}")
        return members
    from designer.packs.attachments import with_sheets, with_thumbnail

    for member in members if sheets else ():
        drawing.warn_of_fonts(member.scenario, member.stem)
    return [with_thumbnail(with_sheets(member, sheets) if sheets else member) for member in members]


def _with_reports(members: list[Member], games: int, seed: int, jobs: int | None, check_skill: bool) -> list[Member]:
    from designer.packs.attachments import with_report
    from engine import build
    from engine.analysis.running.batch import Plan
    from engine.analysis.running.workers import open_workers
    from engine.analysis.studies.simulate import judging, simulating
    from engine.analysis.studies.study import final

    if notice := build.slow_notice():
        complain(notice)
    plan, study = Plan(games=games, seed=seed), judging if check_skill else simulating
    with open_workers(jobs) as workers:
        return [with_report(member, final(study(member.scenario, plan, workers))) for member in members]


def _pack_json(opened: OpenedPack) -> dict[str, object]:
    scenarios = [
        {"file": file, "game": member.scenario.game, "title": member.scenario.title}
        for file, member in zip(opened.scenario_files, opened.pack.members, strict=True)
    ]
    return to_data(opened.pack.about) | {"scenarios": scenarios, "files": list(opened.files)}


def _text(name: str, default: str = "") -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(*name.split(), metavar="TEXT", help=default, rich_help_panel=_ABOUT)
    return option


@app.command()
def pack(
    names: Annotated[
        list[str],
        typer.Argument(metavar="SCENARIO...", help="Files or bundled ids, in order. A pack brings all that it holds."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="X.deckpack", help="The file to write.")],
    title: Annotated[str | None, _text("--title", "By default the first scenario's.")] = None,
    author: Annotated[str | None, _text("--author", "By default the scenarios' authors.")] = None,
    version: Annotated[str | None, _text("--version", "By default 1.0.")] = None,
    licence: Annotated[str | None, _text("--licence --license", "Such as CC BY 4.0.")] = None,
    description: Annotated[str | None, _text("--description", "For the gallery.")] = None,
    sheets: Annotated[
        bool, typer.Option("--sheets", help="Print sheets: the players' copy.", rich_help_panel=_EXTRAS)
    ] = False,
    reports: Annotated[bool, typer.Option("--reports", help="Balance reports.", rich_help_panel=_EXTRAS)] = False,
    check_skill: Annotated[
        bool, typer.Option("--check-skill", help="Reports that experts have checked. Slow.", rich_help_panel=_EXTRAS)
    ] = False,
    recording: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="An example game. Repeats.", rich_help_panel=_EXTRAS)
    ] = None,
    notes: Annotated[
        bool,
        typer.Option("--notes", help="The designer's notes, which are otherwise left out.", rich_help_panel=_EXTRAS),
    ] = False,
    paper: drawing.PaperSize = Options.paper,
    ink_saving: drawing.InkSaving = False,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Games for each report.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="S", help="The reports' seed.")] = 1,
    jobs: Annotated[int | None, typer.Option(metavar="J", min=1, help="Processes; by default one a core.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Put scenarios into a pack, to share as one file."""
    refuse_existing([output], force)
    members, base = _load_members(names)
    members = _with_recordings(members, recording or [])
    authors = ", ".join(dict.fromkeys(member.scenario.author for member in members if member.scenario.author))
    given = {"title": title, "author": author, "version": version, "licence": licence, "description": description}
    about = base.about if base else About(title=members[0].scenario.title, author=authors)
    about = about.replace(**{key: text for key, text in given.items() if text is not None})
    options = Options(paper=paper, ink_saving=ink_saving) if sheets else None
    members = _with_drawings(members, options, needed=sheets or reports or check_skill)
    if reports or check_skill:
        members = _with_reports(members, games, seed, jobs, check_skill)
    save_pack(Pack(about, tuple(members), base.extras if base else {}), output, notes=notes)
    if as_json:
        print_json({"file": str(output)} | _pack_json(read_pack(output)))
    else:
        console().print(f"Wrote {output}: {', '.join(member.scenario.title for member in members)}")


@app.command("unpack")
def unpack_into(
    file: Annotated[Path, typer.Argument(metavar="X.deckpack", help="The pack.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="It is made if it is not there.")],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Check a pack, and write its files into a folder."""
    opened = read_pack(file)
    refuse_existing(in_the_way(opened.files, output), force)
    unpack(opened.files, output, replace=force)
    for name in opened.left_out:
        complain(f"{file}: warning: left out {name!r}, which the manifest does not list")
    if as_json:
        print_json({"folder": str(output)} | _pack_json(opened) | {"left_out": opened.left_out})
    else:
        console().print("\n".join(f"Wrote {output / name}" for name in opened.files))
