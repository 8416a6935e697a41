"""A wheel gets the compiled rules and bots, if there is a C compiler. A checkout builds them when it first runs."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension, find_packages, setup

sys.path.insert(0, str(Path(__file__).parent))

from engine import build, compiler

DATA_PACKAGES = ["designer.resources", "designer.manual", "engine.scenarios"]


def extensions() -> list[Extension]:
    if {"egg_info", "dist_info", "sdist", "editable_wheel"}.intersection(sys.argv[1:]) or build.wants_plain():
        return []
    try:
        with TemporaryDirectory() as scratch:
            compiler.working_compiler(Path(scratch))
    except Exception as failure:
        print(f"No C compiler works here, so the engine stays plain Python: {failure}", file=sys.stderr)
        return []
    Path("engine", "_stamp.py").write_text(f"DIGEST = {build.digest()!r}\n", encoding="utf-8")
    modules = compiler.extensions([*build.compiled_sources(), "engine/_stamp.py"])
    for module in modules:
        module.optional = True
    return modules


setup(packages=find_packages(include=["engine*", "designer*"]) + DATA_PACKAGES, ext_modules=extensions())
