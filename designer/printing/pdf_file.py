"""Finishes the PDF that Qt writes, which is dated and hard to search."""

import io
import unicodedata
from collections.abc import Iterator
from typing import cast

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, ContentStream, DictionaryObject, StreamObject, TextStringObject

_KANGXI_RADICALS = range(0x2F00, 0x2FD6)


def _code(string: TextStringObject) -> int:
    return int.from_bytes(string.original_bytes)


def _characters(to_unicode: StreamObject) -> Iterator[tuple[int, int]]:
    """Each glyph of a font, and the character that Qt says it stands for."""
    for operands, operator in ContentStream(to_unicode, None).operations:
        if operator == b"endbfrange":
            for first, last, meant in zip(operands[::3], operands[1::3], operands[2::3], strict=True):
                for step, glyph in enumerate(range(_code(first), _code(last) + 1)):
                    yield glyph, _code(meant[step]) if isinstance(meant, ArrayObject) else _code(meant) + step


def _as_typed(code: int) -> bytes:
    """Qt takes the first character that has the glyph: the tab for a space, and the radical for a Chinese character."""
    character = unicodedata.normalize("NFKC", chr(code)) if code in _KANGXI_RADICALS else chr(code)
    return character.replace("\t", " ").encode("utf-16-be", "surrogatepass")


def _make_searchable(to_unicode: StreamObject) -> None:
    head, _, rest = to_unicode.get_data().partition(b"endcodespacerange\n")
    lines = (
        f"1 beginbfchar\n<{glyph:04X}> <{_as_typed(code).hex()}>\nendbfchar\n"
        for glyph, code in _characters(to_unicode)
    )
    to_unicode.set_data(head + b"endcodespacerange\n" + "".join(lines).encode() + rest[rest.index(b"endcmap") :])


def finished(pdf: bytes, title: str, author: str) -> bytes:
    """With no date in it, so that the same pages give the same bytes."""
    reader, written = PdfReader(io.BytesIO(pdf)), io.BytesIO()
    del reader.root_object["/Metadata"]
    writer = PdfWriter(clone_from=reader, keep_initial_header=True)
    writer.metadata = {"/Title": title, "/Author": author, "/Creator": "Deckplan"}
    resources = (cast(DictionaryObject, page["/Resources"]) for page in writer.pages)
    fonts = {font.idnum: font for used in resources for font in used.get("/Font", {}).values()}
    for font in fonts.values():
        _make_searchable(font["/ToUnicode"])
    writer.write(written)
    return written.getvalue()
