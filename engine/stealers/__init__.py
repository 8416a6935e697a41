"""Stealers: Marines against hidden blips, on a grid."""
