"""The player aid's pages."""

from typing import Any

from designer.printing.columns import titled_pages
from designer.printing.page import Page
from designer.printing.sheets import Sheets

_SIZES = (8.5, 8.0, 7.5, 7.0)


def aid_pages(sheets: Sheets[Any]) -> list[Page]:
    return titled_pages(sheets.frame("Player aid"), sheets.aid(), _SIZES)
