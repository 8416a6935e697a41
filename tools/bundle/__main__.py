"""Builds the application for this system in dist/: `uv run --group bundle python -m tools.bundle [--journeys]`.

With --journeys it builds one that can also run the tests, and runs the journeys in it with nothing on the path.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QGuiApplication, QIcon

from engine import build

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
DATA = {"resources": "designer/resources", "docs": "designer/manual", "scenarios": "engine/scenarios"}
ICON_PIXELS = 512
PYTEST_SETTINGS = """[pytest]
addopts = -q --import-mode=importlib -m "not needs_python"
markers = needs_python
pythonpath = .
"""


def stage(folder: Path) -> None:
    """The packages as a wheel would install them, and the icon in each system's format."""
    for package in ("engine", "designer"):
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__", "*.so", "*.pyd"))
    for source, installed in DATA.items():
        shutil.copytree(ROOT / source, folder / installed)
    shutil.copy(HERE / "launch.py", folder)  # PyInstaller looks for packages around its script first
    os.environ.pop("DECKPLAN_QUICK", None)
    build.wait_for_engine()
    compiled = build.finished_build()
    if compiled is None:
        sys.exit(f"The bundle needs the compiled engine: {build.why_unbuilt()}.")
    shutil.copytree(compiled, folder, dirs_exist_ok=True)
    _app = QGuiApplication(["bundle", "-platform", "offscreen"])
    QIcon(str(ROOT / "resources" / "icon.svg")).pixmap(ICON_PIXELS).save(str(folder / "deckplan.png"))
    for suffix in (".ico", ".icns"):
        Image.open(folder / "deckplan.png").save(folder / f"deckplan{suffix}")


def run_journeys(program: Path, folder: Path) -> int:
    for name in ("tests", "tools", "docs"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "pytest.ini").write_text(PYTEST_SETTINGS, encoding="utf-8")
    bare = {"HOME": str(folder), "PATH": "", "QT_QPA_PLATFORM": "offscreen", "PYTEST_QT_API": "pyside6"}
    return subprocess.run([program, "--journeys", "tests/journeys"], cwd=folder, env=bare).returncode


def main() -> int:
    with_journeys = "--journeys" in sys.argv
    with tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch, "staged")
        dist = Path(scratch, "dist") if with_journeys else ROOT / "dist"
        stage(staged)
        command = ["-m", "PyInstaller", "--noconfirm", "--distpath", dist, "--workpath", Path(scratch, "work")]
        spec = [HERE / "deckplan.spec", "--", *(["--journeys"] if with_journeys else [])]
        only_staged = os.environ | {"PYTHONPATH": str(staged)}
        subprocess.run([sys.executable, *map(str, command + spec)], cwd=staged, env=only_staged, check=True)
        if with_journeys:
            return run_journeys(dist / "deckplan" / "deckplan", Path(scratch, "checkout"))
        if sys.platform == "win32":
            subprocess.run(["iscc", f"/DDist={dist}", HERE / "deckplan.iss"], check=True)
        elif sys.platform == "linux":
            for file in (staged / "deckplan.png", HERE / "add-to-desktop.sh"):
                shutil.copy(file, dist / "deckplan")
            shutil.make_archive(str(dist / "deckplan-linux"), "gztar", dist, "deckplan")
    print(f"The application is in {dist}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
