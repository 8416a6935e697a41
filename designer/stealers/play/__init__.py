"""The Stealers table of Playtest mode."""

from designer.stealers.play.table import StealersTable

PART = StealersTable
