# PyInstaller runs this in the folder that `python -m tools.bundle` has staged.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

staged = Path.cwd()
# Modes and games are imported by name, and compiled modules hide what they import.
code = [file for suffix in ("py", "so", "pyd") for file in staged.glob(f"*/**/*.{suffix}")]
modules = {
    ".".join(file.relative_to(staged).as_posix().split(".")[0].split("/")).removesuffix(".__init__") for file in code
}
modules |= {"mypy_extensions", *collect_submodules("librt")}
data = [
    (str(file), str(file.parent.relative_to(staged)))
    for file in staged.glob("*/**/*")
    if file.is_file() and file.suffix not in (".py", ".pyc", ".so", ".pyd")
]
data += copy_metadata("deckplan")
left_out = ["engine.compiler", "mypy", "mypyc", "setuptools", "distributed", "tkinter"]
if "--journeys" in sys.argv:
    data += copy_metadata("pytest-qt")
    modules |= {"PySide6.QtTest", "hypothesis", "psutil", "unittest.mock", *collect_submodules("pytestqt")}
else:
    left_out += ["pytest", "hypothesis"]

found = Analysis(
    [str(staged / "launch.py")],
    pathex=[str(staged)],
    datas=data,
    hiddenimports=sorted(modules - set(left_out)),
    excludes=left_out,
)
compiled = {file for file in code if file.suffix != ".py"}
if missed := compiled - {Path(source) for _, source, _ in found.binaries}:
    sys.exit(f"The bundle would lack {len(missed)} of the engine's {len(compiled)} compiled modules.")
archive = PYZ(found.pure)


def program(name, console):
    icon = {"win32": "deckplan.ico", "darwin": "deckplan.icns"}.get(sys.platform)
    return EXE(
        archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon and str(staged / icon)
    )


# Windows and macOS tell a program with a window from one for the command line.
programs = (
    [program("deckplan", True)]
    if sys.platform == "linux"
    else [program("deckplan", True), program("deckplan-window", False)]
)
folder = COLLECT(*programs, found.binaries, found.datas, name="deckplan")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Deckplan.app",
        icon=str(staged / "deckplan.icns"),
        bundle_identifier="deckplan.designer",
        version=version("deckplan"),
        info_plist={
            "CFBundleExecutable": "deckplan-window",
            "LSMinimumSystemVersion": "14.0",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Deckplan pack",
                    "CFBundleTypeExtensions": ["deckpack"],
                    "CFBundleTypeRole": "Editor",
                },
                {
                    "CFBundleTypeName": "Deckplan scenario",
                    "LSItemContentTypes": ["public.json"],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                },
            ],
        },
    )
