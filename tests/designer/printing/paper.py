"""Reads a PDF back as a printer would see it."""

import io
import re
import unicodedata

from pypdf import PdfReader
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPolygonF, QTransform

from designer.printing.booklet import Booklet
from designer.printing.options import Options

MM = 25.4 / 72


def read_back(booklet):
    return PdfReader(io.BytesIO(booklet.pdf()), strict=True)


def printed(scenario, **options):
    return read_back(Booklet(scenario, Options(**options)))


def words(*pages):
    return re.sub("[ \n]+", " ", unicodedata.normalize("NFKC", " ".join(page.extract_text() for page in pages)))


def marks(page):
    """Each path as (`fill`, `stroke` or `clip`; its colour; its bounds in millimetres from the top left)."""
    matrix, colours, stack, paths, found = QTransform(), {}, [], [], []
    to_paper = QTransform(MM, 0, 0, -MM, 0, float(page.mediabox.height) * MM)
    for operands, operator in page.get_contents().operations:
        if operator == b"q":
            stack.append((QTransform(matrix), dict(colours)))
        elif operator == b"Q":
            matrix, colours = stack.pop()
        elif operator == b"cm":
            matrix = QTransform(*map(float, operands)) * matrix
        elif operator in (b"scn", b"SCN") and len(operands) == 3:
            colours["fill" if operator == b"scn" else "stroke"] = QColor.fromRgbF(*map(float, operands)).name()
        elif operator == b"re":
            paths.append((matrix * to_paper).map(QPolygonF(QRectF(*map(float, operands)))))
        elif operator in (b"m", b"l", b"c"):
            paths += [QPolygonF()] if operator == b"m" else []
            paths[-1].append((matrix * to_paper).map(QPointF(*map(float, operands[-2:]))))
        elif kind := {b"f": "fill", b"B": "fill", b"S": "stroke", b"n": "clip"}.get(operator.rstrip(b"*")):
            found += [(kind, colours.get(kind), path.boundingRect()) for path in paths]
            paths = []
    return found
