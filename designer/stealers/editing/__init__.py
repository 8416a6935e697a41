"""The tools, overlays and inspector of the Stealers editor."""
