"""Packs: scenarios and their sheets in one zip file."""
