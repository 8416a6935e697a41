"""The tools, overlays and inspector of Intruder's editor."""
