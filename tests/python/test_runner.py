"""python -m gyrefft, beside plain python."""

import os
import py_compile
import subprocess
import sys
from pathlib import Path

import pytest

REPORT = """
import atexit, pickle, sys
print(sys.argv, __name__, __file__, __package__, __spec__ and __spec__.name, sys.path)
print(sorted(name for name in globals() if name != "__annotations__"))
def task(): pass
atexit.register(lambda: print(pickle.loads(pickle.dumps(task)) is task))
sys.exit(7)
"""

ENGINES = """
import multiprocessing
from numpy.fft import fft
from probes import runs_on_gyre

def report():
    import scipy.fft
    print(runs_on_gyre(fft, [1, 2]), runs_on_gyre(scipy.fft.dct, [1, 2]), flush=True)

if __name__ == "__main__":
    report()
    for method in ("fork", "spawn", "forkserver"):
        child = multiprocessing.get_context(method).Process(target=report)
        child.start()
        child.join()
"""


@pytest.fixture
def python(tmp_path):
    """Runs the interpreter in `tmp_path`. SciPy, which is slow to import, is absent by default."""

    def run(*arguments, has_scipy=False):
        folders = [Path(__file__).parent, *sys.path]
        if not has_scipy:
            hiding = tmp_path / "hiding"
            hiding.mkdir(exist_ok=True)
            (hiding / "scipy.py").write_text("raise ModuleNotFoundError(name='scipy')")
            folders.insert(0, hiding)
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}
        command = [sys.executable, "-B", *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize("program", ["tool/__main__.py", "link.py", "tool.pyc", "tool", "-m tool"])
def test_program_sees_what_python_shows_it(python, tmp_path, program):
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool/__main__.py").write_text(REPORT)
    (tmp_path / "link.py").symlink_to("tool/__main__.py")
    py_compile.compile(tmp_path / "link.py", tmp_path / "tool.pyc")
    arguments = [*program.split(), "-m", "--help", "two words"]
    expected = python(*arguments)
    assert expected[0] == 7 and expected[1].endswith("True\n")
    assert python("-m", "gyrefft", *arguments) == expected


def test_both_libraries_run_on_gyre_in_all_children(python, tmp_path):
    (tmp_path / "script.py").write_text(ENGINES)
    assert python("-m", "gyrefft", "script.py", has_scipy=True) == (0, "True True\n" * 4, "")


def test_without_scipy_and_with_an_exception(python, tmp_path):
    (tmp_path / "script.py").write_text("import probes\nprint(probes.is_patched())\n1 / 0")
    code, output, errors = python("-m", "gyrefft", "script.py")
    assert (code, output) == (1, "True\n")
    assert 'script.py", line 3' in errors and "ZeroDivisionError" in errors


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("--help", 0, "usage: python -m gyrefft SCRIPT"),
        ("", 2, "name a script or a module"),
        ("-u script.py", 2, "unknown option -u"),
        ("absent.py", 2, "cannot open 'absent.py': No such file"),
        ("-m absent", 1, "No module named absent"),
    ],
)
def test_command_line(python, arguments, code, message):
    status, output, errors = python("-m", "gyrefft", *arguments.split())
    assert status == code and message in (errors if code else output)
    assert "Traceback" not in errors
