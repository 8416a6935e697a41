"""Dresses the application in a theme."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from designer.base.assets import RESOURCES
from designer.base.icons import recolour_icons
from designer.base.theme import Theme, mixed

_Role = QPalette.ColorRole


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.panel), QColor(theme.window))
    colours = {
        theme.text: (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText),
        theme.field: (_Role.Base,),
        theme.panel: (_Role.AlternateBase, _Role.ToolTipBase),
        theme.muted: (_Role.PlaceholderText,),
        theme.accent: (_Role.Link, _Role.LinkVisited, _Role.Accent),
        mixed(theme.field, theme.door, 0.35): (_Role.Highlight,),
    }
    for colour, roles in colours.items():
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(mixed(theme.muted, theme.window, 0.35)))
    return palette


def _sheet(t: Theme) -> str:
    hover, chosen = mixed(t.panel, t.text, 0.1), mixed(t.panel, t.door, 0.25)
    raised = mixed(t.panel, t.text, 0.07) if t.is_dark else t.field
    return f"""
    QToolTip {{ color: {t.text}; background: {t.panel}; border: 1px solid {t.border}; padding: 4px; }}
    QLabel[role="title"] {{ font-size: 20px; font-weight: 600; }}
    QLabel[role="heading"] {{ color: {t.muted}; font-size: 11px; font-weight: 700; text-transform: uppercase; }}
    QLabel[role="strong"] {{ font-weight: 600; }}
    QLabel[role="muted"] {{ color: {t.muted}; }}
    QLabel[role="good"] {{ color: {t.good}; }}
    QLabel[role="warning"] {{ color: {t.warning}; }}
    QLabel[role="error"] {{ color: {t.error}; }}
    QLabel[role="badge"] {{ color: {t.muted}; border: 1px solid {t.border}; border-radius: 4px; padding: 1px 5px; }}
    QFrame[role="panel"] {{ background: {t.panel}; }}
    QFrame[role="bar"] {{ border-bottom: 1px solid {t.border}; }}
    QFrame[role="card"] {{ background: {t.panel}; border: 1px solid {t.border}; border-radius: 6px; }}
    QFrame[role="banner"] {{ background: {chosen}; border-bottom: 1px solid {t.door}; }}
    QPushButton {{ background: {raised}; border: 1px solid {t.border}; border-radius: 5px; padding: 5px 12px; }}
    QPushButton:hover {{ background: {hover}; }}
    QPushButton:focus {{ border-color: {t.accent}; }}
    QPushButton:pressed, QPushButton:checked {{ background: {chosen}; border-color: {t.accent}; }}
    QPushButton[role="primary"]:enabled {{ background: #f2b134; color: #1a1200; border-color: #c98c14;
        font-weight: 600; }}
    QPushButton[role="primary"]:hover {{ background: #ffc555; }}
    QPushButton[role="link"] {{ background: none; border-color: transparent; padding: 4px; text-align: left; }}
    QPushButton[role="link"]:hover, QPushButton[role="link"]:focus {{ background: {hover}; }}
    QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px; }}
    QToolButton:hover {{ background: {hover}; }}
    QToolButton:checked, QToolButton:pressed {{ background: {chosen}; border-color: {t.accent}; }}
    QToolButton[role="mode"] {{ padding: 4px 10px; font-weight: 600; }}
    QToolButton[role="reset"] {{ color: {t.accent}; }}
    QToolButton[role="tile"] {{ background: {t.panel}; border: 1px solid {t.border}; border-radius: 8px; }}
    QToolButton[role="tile"]:hover, QToolButton[role="tile"]:focus {{ border-color: {t.accent}; }}
    QFrame[role="nested"] {{ border-left: 2px solid {t.border}; }}
    QToolButton[role="default"]:disabled {{ color: {t.muted}; }}
    QMenu {{ background: {t.panel}; border: 1px solid {mixed(t.border, t.muted, 0.3)}; padding: 4px; }}
    QMenu::item {{ padding: 4px 22px 4px 8px; }}
    QMenu::item:selected {{ background: {chosen}; }}
    QMenu::item:disabled {{ color: {mixed(t.muted, t.panel, 0.3)}; }}
    QMenu::separator {{ height: 1px; background: {t.border}; margin: 3px 6px; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QLineEdit, QPlainTextEdit {{ background: {t.field}; border: 1px solid {t.border}; border-radius: 3px;
        padding: 2px; }}
    QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {t.accent}; }}
    QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ background: none; border: none; padding: 0; }}
    QComboBox {{ combobox-popup: 0; }}
    QToolBar {{ border: none; spacing: 2px; }}
    QTabWidget::pane {{ border: none; border-top: 1px solid {t.border}; }}
    QTabBar::tab {{ color: {t.muted}; padding: 7px 10px; border: none; border-bottom: 2px solid transparent; }}
    QTabBar::tab:hover {{ color: {t.text}; }}
    QTabBar::tab:selected {{ color: {t.text}; border-bottom-color: {t.accent}; }}
    QTabBar[role="aside"]::tab:selected {{ color: {t.muted}; border-bottom-color: transparent; }}
    QSplitter::handle {{ background: {t.border}; }}
    QStatusBar {{ border-top: 1px solid {t.border}; }}
    QStatusBar::item {{ border: none; }}
    QHeaderView::section {{ background: {t.panel}; color: {t.muted}; border: none; padding: 4px 6px;
        border-bottom: 1px solid {t.border}; }}
    QProgressBar {{ background: {t.field}; border: 1px solid {t.border}; border-radius: 4px; text-align: center; }}
    QProgressBar::chunk {{ background: {mixed(t.field, t.door, 0.5)}; border-radius: 3px; }}
    QCheckBox, QRadioButton {{ min-height: 20px; }}
    QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {{ width: 13px; height: 13px;
        border: 1px solid {t.muted}; border-radius: 3px; background: {t.field}; }}
    QRadioButton::indicator {{ border-radius: 7px; }}
    QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {{
        background: #f2b134; border-color: #c98c14; image: url("{(RESOURCES / "tick.svg").as_posix()}"); }}
    QCheckBox::indicator:focus, QRadioButton::indicator:focus {{ border-color: {t.text}; }}
    QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ background: {t.border}; border: none; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 11px; }}
    QScrollBar:horizontal {{ height: 11px; }}
    QScrollBar::handle {{ background: {mixed(t.border, t.muted, 0.3)}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """


def apply_theme(window: QWidget, theme: Theme) -> None:
    """The sheet is the window's: with one on the application, Qt restyles a panel each time it is put in another."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if app.property("theme") is None:
        app.setStyle("Fusion")
    app.setProperty("theme", theme.name)
    recolour_icons(theme)
    window.setStyleSheet("")  # replacing one sheet by another takes Qt five times as long
    app.setPalette(_palette(theme))
    window.setStyleSheet(_sheet(theme))
