"""Editors made from the scenario models' own fields."""
