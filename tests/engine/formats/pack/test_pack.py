import hashlib
import json
import random
import stat
import sys
import unicodedata
import zipfile
from dataclasses import replace

import pytest

from engine.core.errors import DataError, FileError, Unplayable
from engine.formats.native.scenario_file import bundled, load_scenario, read_scenario
from engine.formats.pack import reader, writer
from engine.formats.pack.model import About, Balance, Pack, load_member, member_of
from engine.formats.pack.reader import read_pack, read_scenarios, unpack
from engine.formats.pack.writer import pack_files, save_pack
from tests.engine.intruder import generate as ships
from tests.engine.stealers import generate as boards

MISSION, SHIP = "stealers/first-contact", "intruder/halcyon-station"
FILE = "scenarios/first-contact.json"


@pytest.fixture
def pack():
    mission = replace(
        load_member(MISSION),
        thumbnail=b"picture",
        sheets=b"sheets",
        report=b"report",
        recordings=(b"one", b"two"),
        balance=Balance(seed=3, wins={"marines": 6, "stealers": 4, "draw": 0}),
    )
    about = About(title="Épaves <b>&</b> 船", author="=A1", licence="CC0", description="Two\nlines")
    return Pack(about, (replace(load_member(SHIP), stem="épave"), mission), {"notes/read me.txt": b"hello"})


def zip_up(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_all_that_a_pack_holds_comes_back(pack, tmp_path):
    save_pack(pack, tmp_path / "a.deckpack", notes=True)
    opened = read_pack(tmp_path / "a.deckpack")
    assert (opened.pack, opened.left_out) == (pack, ())
    assert read_scenarios(tmp_path / "a.deckpack") == (pack.about, tuple(m.scenario for m in pack.members))
    save_pack(opened.pack, tmp_path / "b.deckpack", notes=True)
    assert (tmp_path / "a.deckpack").read_bytes() == (tmp_path / "b.deckpack").read_bytes()
    assert {entry.date_time for entry in zipfile.ZipFile(tmp_path / "a.deckpack").infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_the_manifest_gives_the_order_and_every_checksum(pack):
    files = pack_files(pack)
    manifest = json.loads(files.pop("manifest.json"))
    assert [listing["file"] for listing in manifest["scenarios"]] == ["scenarios/épave.json", FILE]
    assert manifest["files"] == [{"name": n, "sha256": hashlib.sha256(data).hexdigest()} for n, data in files.items()]
    assert manifest.keys() >= {"format", "title", "author", "version", "licence", "description"}


def test_bundled_and_generated_scenarios_unpack_as_equal_files(tmp_path):
    made = [maker.random_scenario(seed) for maker in (ships, boards) for seed in range(15)]
    members = (*map(load_member, bundled()), *map(member_of, made))
    save_pack(Pack(About(), members), tmp_path / "a.deckpack", notes=True)
    opened = read_pack(tmp_path / "a.deckpack")
    unpack(opened.files, tmp_path / "out")
    paths = [tmp_path / "out" / name for name in opened.scenario_files]
    assert [read_scenario(path) for path in paths] == [*map(load_scenario, bundled()), *made]
    assert all(
        path.read_bytes() == source.read_bytes() for path, source in zip(paths, bundled().values(), strict=False)
    )


def test_awkward_and_equal_names_become_distinct_plain_ones():
    stems = ["a/b", "..", "CON", "Deck", "deck", "deck-2", "幽霊船", ".hidden", "x" * 300, "what?"]
    files = pack_files(Pack(About(), tuple(replace(load_member(MISSION), stem=stem) for stem in stems)))
    names = [listing["file"] for listing in json.loads(files["manifest.json"])["scenarios"]]
    expected = ["a-b", "untitled", "con-scenario", "Deck", "deck-2", "deck-2-2", "幽霊船", "hidden", "x" * 60, "what"]
    assert names == [f"scenarios/{stem}.json" for stem in expected]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_path_in_the_schema_key_stays_out(tmp_path, encoding):
    data = {"$schema": "/home/me/schema.json"} | json.loads(load_member(MISSION).content)
    (tmp_path / "a.json").write_text(json.dumps(data), encoding)
    assert load_member(tmp_path / "a.json").content == member_of(load_scenario(MISSION)).content


def test_a_scenario_with_errors_is_refused(tmp_path):
    mission = load_scenario(MISSION)
    with pytest.raises(Unplayable, match="First Contact: pieces"):
        save_pack(Pack(About(), (member_of(mission.replace(pieces=mission.pieces * 2)),)), tmp_path / "a.deckpack")
    assert not list(tmp_path.iterdir())


def test_a_pack_too_large_to_open_is_not_built(pack, monkeypatch):
    monkeypatch.setattr(writer, "MAX_UNPACKED", 1000)
    with pytest.raises(DataError, match="limit"):
        pack_files(pack)


RESPELLINGS = {
    "outer folder": lambda name: f"My pack/{name}",
    "two outer folders": lambda name: f"a/b/{name}",
    "dot": lambda name: f"./{name}",
    "PowerShell": lambda name: f"pack/{name}".replace("/", "\\"),
    "macOS": lambda name: unicodedata.normalize("NFD", name),
}


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_a_pack_zipped_again_by_hand_opens(pack, tmp_path, respell):
    files = pack_files(pack) | {".DS_Store": b"x", "scenarios/": b"", "scenarios/Thumbs.db": b"x", "mine.txt": b"x"}
    files = {respell(name): content for name, content in reversed(files.items())}
    opened = read_pack(zip_up(tmp_path / "a.zip", files | {"__MACOSX/My pack/._manifest.json": b"x"}))
    assert (opened.pack, opened.left_out) == (pack, ("mine.txt",))


def test_utf8_names_without_their_flag_are_read(pack, tmp_path):
    path = zip_up(tmp_path / "a.zip", {name.replace("é", "@@"): data for name, data in pack_files(pack).items()})
    path.write_bytes(path.read_bytes().replace(b"@@pave", "épave".encode()))
    assert read_pack(path).pack == pack


@pytest.mark.parametrize("outer", ["", "Трюм/"])
@pytest.mark.parametrize("code_page", ["cp866", "cp932", "cp437", "gbk"])
def test_a_pack_zipped_again_on_windows_is_read_by_its_checksums(tmp_path, monkeypatch, code_page, outer):
    """In cp932 the second byte of 表 is a backslash. cp437 has none of these letters, so names fall together."""
    stems = ("трюм", "шлюз", "表", "幽霊船")
    members = (replace(member_of(boards.random_scenario(seed)), stem=stem) for seed, stem in enumerate(stems))
    pack = Pack(About(), tuple(replace(member, thumbnail=b"alike") for member in members))
    files = pack_files(pack)
    with monkeypatch.context() as patch:
        patch.setattr(zipfile.ZipInfo, "_encodeFilenameFlags", lambda it: (it.filename.encode(code_page, "replace"), 0))
        path = zip_up(tmp_path / "a.deckpack", {outer + name: content for name, content in files.items()})
    opened = read_pack(path)
    assert (opened.pack, opened.files, opened.left_out) == (pack, files, ())


def manifest_with(**changes):
    return lambda files: files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | changes)}


def adding(name):
    return lambda files: files | {name: b"x"}


def without(name):
    return lambda files: {other: content for other, content in files.items() if other != name}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda files: files | {FILE: files[FILE] + b" "}, "first-contact.json: wrong checksum"),
        (adding("notes/read me.txt"), "read me.txt: wrong checksum"),
        (without(FILE), "the pack does not hold it"),
        (without("manifest.json"), "no manifest.json"),
        (adding("manifest.json"), "manifest.json: line 1"),
        (adding("../outside.json"), "leads out"),
        (adding("scenarios\\..\\..\\outside.json"), "leads out"),
        (adding("/outside.json"), "leads out"),
        (adding("C:/outside.json"), "leads out"),
        (adding("__MACOSX/../../outside"), "leads out"),
        (adding("scenarios/First-Contact.json"), "differ only in letter case"),
        (adding("Scenarios/other.json"), "differ only in letter case"),
        (adding("./" + FILE), "two files named"),
        (adding("scenarios"), "both a file and a folder"),
        (adding("nul.txt"), "every system"),
        (manifest_with(format=3), "newer Deckplan"),
        (manifest_with(titel="x"), 'nearest known one is "title"'),
        (manifest_with(scenarios=[]), "lists no scenario"),
        (manifest_with(files=[]), "no checksum"),
        (manifest_with(files=[{"name": "../outside", "sha256": "00"}]), "leads out"),
        (manifest_with(scenarios=[{"file": FILE}] * 2), "twice"),
        (manifest_with(scenarios=[{"file": "notes/read me.txt"}]), "read me.txt: line 1"),
        (lambda files: {f"{folder}/{name}": files[name] for folder in "ab" for name in files}, "several packs"),
    ],
)
def test_a_bad_pack_is_refused_with_its_cause(pack, tmp_path, spoil, cause):
    with pytest.raises(FileError, match=cause) as refusal:
        read_pack(zip_up(tmp_path / "bad.deckpack", spoil(pack_files(pack))))
    assert "bad.deckpack" in str(refusal.value)


def test_a_link_is_refused(pack, tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(FileError, match="is a link"):
        read_pack(zip_up(tmp_path / "a.deckpack", pack_files(pack) | {link: "../outside"}))


def test_the_size_limit_goes_by_what_the_pack_unpacks_to(pack, tmp_path):
    with zipfile.ZipFile(zip_up(tmp_path / "a.deckpack", pack_files(pack)), "a") as archive:
        archive.writestr("big", b"")
        archive.getinfo("big").file_size = 200 * 2**20
    with pytest.raises(FileError, match="201 MB, and the size limit is 200 MB"):
        read_pack(tmp_path / "a.deckpack")


def test_damage_anywhere_is_refused_or_harmless(pack, tmp_path):
    path, luck, refused = tmp_path / "a.deckpack", random.Random(1), 0
    save_pack(pack, path, notes=True)
    whole = path.read_bytes()
    spots = [luck.randrange(len(whole)) for _ in range(300)]
    flipped = [whole[:at] + bytes([whole[at] ^ luck.randrange(1, 256)]) + whole[at + 1 :] for at in spots]
    for content in (*flipped, *(whole[:at] for at in spots[:20]), b"", b"{}"):
        path.write_bytes(content)
        try:
            assert read_pack(path).pack == pack
        except FileError:
            refused += 1
    assert refused > 200


def test_unpacking_replaces_nothing_unasked(pack, tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / FILE).write_text("mine")
    with pytest.raises(FileError, match="exists already"):
        unpack(pack_files(pack), tmp_path)
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["mine"]
    unpack(pack_files(pack), tmp_path, replace=True)
    assert read_scenario(tmp_path / FILE).title == "First Contact"


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_unpacking_follows_no_link_out_of_the_folder(pack, tmp_path):
    for name in ("out", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "out/scenarios").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(FileError, match="leads out"):
        unpack(pack_files(pack), tmp_path / "out", replace=True)
    assert not list(tmp_path.rglob("*.json"))


def test_a_full_disk_leaves_no_half_unpacked_folder(pack, tmp_path, monkeypatch):
    def write(path, content):
        if path.name == "first-contact.json":
            raise FileError(path, "cannot be written: no space left on device")
        path.write_bytes(content)

    monkeypatch.setattr(reader, "write_atomically", write)
    with pytest.raises(FileError, match="no space"):
        unpack(pack_files(pack), tmp_path / "new/folder")
    assert not list(tmp_path.iterdir())
