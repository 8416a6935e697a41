"""Compiles the rules and bots with mypyc: `python -m engine.compiler`. setup.py does the same for a wheel.

In the compiled modules:

- State is `i64` fields and `vec`s in plain classes with a written `clone`, since dataclasses clone far slower. Moves
  are numbers inside and text outside. A batch counts into a `Tally` and makes no events.
- Calls through a Protocol are slow, so `State`, `Seat` and `Bot` are native base classes. Interpreted code cannot
  subclass them.
- Overflow wraps only when compiled, so mask any arithmetic that could overflow. Both engines must play the same games.
- An attribute that is `Final` is read without counting a reference.
- `vec` does not pickle: a position travels to a worker as its recording. Workers never import Qt.
- A constant that is worked out from another module's is looked up at each use, so hot ones are written as numbers.
- `isinstance` takes a tuple of classes, since `A | B` is built anew at each call.
- mypyc 2.5 turns `int(X)` negative for a `Final[i64]` of `1 << 30`.
"""

import os
import re
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import chdir
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import Extension
from setuptools._distutils.ccompiler import CCompiler, new_compiler
from setuptools._distutils.sysconfig import customize_compiler
from setuptools.modified import newer_group

from engine import build

_KEPT_BUILDS = 6
_MYPY_OPTIONS = ["--config-file=", f"--cache-dir={os.devnull}", "--ignore-missing-imports", "--follow-imports=silent"]

_INDEX_IN_RANGE = re.compile(r"(cpy_r_r\d+)( = \(uint64_t\)\w+ < \(uint64_t\)\w+;\n +if )\(\1\)")
_WRAPPER_OR_IMPORT = re.compile(r"^(?=(PyObject \*CPyPy_\w+|char CPyDef_\w+__top_level__)\(.*\{$)", re.MULTILINE)
_FIRST_OWN_HEADER = '#include "__native_compiled.h"'
# Asking for an error changes nothing, and an object in use has a reference. So GCC can drop checks in between.
_FOR_GCC = """
PyObject *PyErr_Occurred(void) __attribute__((pure));
#undef Py_INCREF
#define Py_INCREF(op) ({ PyObject *o_ = (PyObject *)(op); \\
    if (Py_REFCNT(o_) < 1) __builtin_unreachable(); (Py_INCREF)(o_); })
"""


def _add_hints(source: Path, *, is_gcc: bool) -> None:
    """Without them the C compiler takes an index to be out of range, and spends its effort on code that seldom runs."""
    text = _INDEX_IN_RANGE.sub(r"\1\2(likely(\1))", source.read_text(encoding="utf-8"))
    text = _WRAPPER_OR_IMPORT.sub('__attribute__((optimize("O0"))) ' if is_gcc else "__attribute__((cold)) ", text)
    if is_gcc:
        text = text.replace(_FIRST_OWN_HEADER, _FOR_GCC + _FIRST_OWN_HEADER, 1)
    source.write_text(text, encoding="utf-8")


def extensions(sources: list[str], *, quick: bool = False, folder: str = "build") -> list[Extension]:
    """A quick build makes a library of each module, so that an edit compiles few. The full one inlines across them."""
    modules: list[Any] = mypycify(
        [*_MYPY_OPTIONS, *sources],
        separate=quick,
        group_name=None if quick else "engine.compiled",
        include_runtime_files=not quick,
        opt_level="1" if quick else "3",
        debug_level="0",
        target_dir=folder,
    )
    is_gcc = sys.platform == "linux" and "gcc" in os.environ.get("CC", sysconfig.get_config_var("CC"))
    if not quick and os.name == "posix":
        # Hidden symbols can be inlined. Link-time optimisation spreads the one large file over the cores.
        flags = ["-fvisibility=hidden", *(["-flto=auto", "--param=max-inline-insns-auto=120"] if is_gcc else [])]
        flags.append("-Wno-misleading-indentation")  # in so large a file, that check takes longer than compiling
        library = modules[0]
        _add_hints(Path(folder, "engine", "__native_compiled.c"), is_gcc=is_gcc)
        library.extra_compile_args = [*library.extra_compile_args, *flags]
        library.extra_link_args = [*library.extra_link_args, *flags, "-O3", "-g0"]
    return modules


def translated(sources: list[str], work: Path, *, quick: bool) -> list[Extension]:
    """mypy is given a copy of the package: it would take an installed one's neighbours for sources too, and refuse."""
    copy = work / "sources"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(build.PACKAGE, copy / "engine", ignore=shutil.ignore_patterns("__pycache__", "*.so", "*.pyd"))
    with chdir(copy):
        return extensions(sources, quick=quick, folder=str(work / "c"))


def working_compiler(work: Path) -> CCompiler:
    """Raises if there is none, before any time is spent."""
    compiler = new_compiler()
    customize_compiler(compiler)
    compiler.add_include_dir(sysconfig.get_path("include"))
    compiler.add_library_dir(str(Path(sys.base_prefix, "libs")))  # where Windows has Python's own
    (work / "probe.c").write_text("#include <Python.h>\n", encoding="utf-8")
    compiler.compile([str(work / "probe.c")], str(work / "objects"))
    return compiler


def _compile(compiler: CCompiler, modules: list[Extension], work: Path) -> list[Path]:
    """The libraries, of which only those that are out of date are made again."""
    objects = str(work / "objects")

    def object_of(source: str) -> str:
        return compiler.object_filenames([source], output_dir=objects)[0]

    def compile_source(source: str, module: Extension) -> None:
        if newer_group([source, *module.depends], object_of(source), missing="newer"):
            compiler.compile([source], objects, None, module.include_dirs, extra_postargs=module.extra_compile_args)

    def link(module: Extension) -> Path:
        library = work / "lib" / (module.name.replace(".", "/") + build.SUFFIX)
        parts = [object_of(str(source)) for source in module.sources]
        compiler.link_shared_object(parts, str(library), extra_postargs=module.extra_link_args)
        return library

    sources = {str(source): module for module in reversed(modules) for source in module.sources}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        largest_first = sorted(sources, key=lambda source: -Path(source).stat().st_size)
        jobs = [pool.submit(compile_source, source, sources[source]) for source in largest_first]
        for done, job in enumerate(as_completed(jobs), 1):
            job.result()
            build.note("progress", f"step 2 of 3, compiling, {done} of {len(jobs)} files")
        build.note("progress", "step 3 of 3, optimising, which takes a minute or two")
        return list(pool.map(link, modules))


def _build(target: Path, work: Path, *, quick: bool) -> None:
    build.note("failure", "")
    try:
        compiler = working_compiler(work)
    except Exception:
        build.note("failure", "no C compiler with Python's headers was found; install one, and start Deckplan again")
        raise
    build.note("progress", "step 1 of 3, translating to C")
    try:
        modules = translated(build.compiled_sources(), work, quick=quick)
        is_unchanged = target == build.build_folder(quick=quick)
        libraries = _compile(compiler, modules, work)
    except (Exception, SystemExit):  # mypyc exits on a type error
        build.note("failure", "it did not compile; `python -m engine.compiler` shows why")
        raise
    if not is_unchanged:
        build.note("failure", "its sources changed while it was built; start Deckplan again")
        return
    staged = work / "staged"
    shutil.rmtree(staged, ignore_errors=True)
    for library in libraries:
        copy = staged / library.relative_to(work / "lib")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, copy)
    target.parent.mkdir(exist_ok=True)
    staged.rename(target)  # all at once, so that nobody loads half a build
    for old in sorted(target.parent.iterdir(), key=lambda folder: -folder.stat().st_mtime)[_KEPT_BUILDS:]:
        shutil.rmtree(old, ignore_errors=True)


def main() -> bool:
    """Whether there is now a build of the present sources."""
    from filelock import FileLock  # a wheel's build does not have it

    quick = build.wants_quick()
    work = build.cache() / ("quick" if quick else "full")
    work.mkdir(parents=True, exist_ok=True)
    if sys.platform != "win32":
        os.nice(2)  # behind the window, and ahead of its workers
    with FileLock(build.cache() / "building.lock"):
        if not build.finished_build():
            try:
                _build(build.build_folder(quick=quick), work, quick=quick)
            finally:
                build.note("progress", "")
    return build.finished_build() is not None


if __name__ == "__main__":
    sys.exit(not main())
