"""This game's tools and inspector pages in Design mode."""
