"""Runs a script or a module as `python` would, with NumPy's and SciPy's transforms on Gyre."""

import builtins
import importlib
import io
import os
import pkgutil
import runpy
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import NoReturn

from . import _children
from ._numpy_patch import patch_numpy

_USAGE = """usage: python -m gyrefft SCRIPT [ARGUMENT...]
       python -m gyrefft -m MODULE [ARGUMENT...]

Runs a program with the transforms of numpy.fft and scipy.fft on Gyre."""


def _refuse(cause: str) -> NoReturn:
    print(f"python -m gyrefft: {cause}", file=sys.stderr)
    sys.exit(2)


def _become_scipy_backend() -> None:
    try:
        scipy_fft = importlib.import_module("scipy.fft")
    except ModuleNotFoundError as error:
        if error.name not in ("scipy", "scipy.fft"):
            raise
        return
    scipy_fft.set_global_backend(sys.modules["gyrefft"])
    _children.start_repeating(_become_scipy_backend)


def _begin(arguments: list[str]) -> ModuleType:
    """The program's `__main__` stays to the end, for threads and exit handlers that pickle."""
    patch_numpy()
    _become_scipy_backend()
    sys.argv[:] = arguments
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module)["__builtins__"] = builtins
    return module


def _run_as_main(name: str, sets_argv: bool) -> None:
    """The interpreter's own call. The public ones of runpy only borrow `__main__`."""
    vars(runpy)["_run_module_as_main"](name, sets_argv)


def _run_script(arguments: list[str]) -> None:
    path = os.path.abspath(arguments[0])
    adds_folder = not (sys.flags.isolated or getattr(sys.flags, "safe_path", False))
    if adds_folder:
        del sys.path[0]  # the current folder, which `-m gyrefft` put there
    if pkgutil.get_importer(path):  # a folder or a zip file
        sys.path.insert(0, path)
        _begin(arguments)
        _run_as_main("__main__", sets_argv=False)
        return
    loader = SourceFileLoader("__main__", path)
    try:
        source = loader.get_data(path)
    except OSError as error:
        _refuse(f"cannot open {arguments[0]!r}: {error.strerror}")
    if adds_folder:
        sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    namespace = vars(_begin(arguments))
    namespace.update(__file__=path, __loader__=loader, __cached__=None)
    exec(pkgutil.read_code(io.BytesIO(source)) or compile(source, path, "exec"), namespace)


def main() -> None:
    match sys.argv[1:]:
        case ["-h" | "--help", *_]:
            print(_USAGE)
        case ["-m", module, *arguments]:
            _begin(["-m", *arguments])
            _run_as_main(module, sets_argv=True)
        case [] | ["-m"]:
            _refuse(f"name a script or a module\n{_USAGE}")
        case [option, *_] if option.startswith("-"):
            _refuse(f"unknown option {option}; Python's own go before -m gyrefft\n{_USAGE}")
        case arguments:
            _run_script(arguments)
