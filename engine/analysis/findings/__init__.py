"""Answers as sentences, charts and reports."""
