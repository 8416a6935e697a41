"""The Deckplan window and command line.

Pitfalls of Qt:

- A pyqtgraph `GraphicsLayoutWidget` that is alive at exit crashes the process. Use `PlotWidget`, and delete windows
  before quitting. pyqtgraph's own SVG exporter fails, so charts are rendered into a `QSvgGenerator`.
- Qt guesses whether a label or tooltip is HTML. Show users' text through `base.widgets` and `base.dialogs`.
- Compiled code holds the interpreter's lock, so slow work goes to a worker process, not a thread.
"""
