#!/usr/bin/env bash
# Uses a wheel outside the tree, and runs SciPy's tests on it. PYTHON works as for make.
# Usage: run.sh WHEEL [INTERPRETER...]     The further interpreters only install and use it.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
wheel=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH
export PYTHONDONTWRITEBYTECODE=1 PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
pinned=(--constraint "$here/../requirements.txt")

# install_and_use INTERPRETER PIP_OPTIONS...
install_and_use() {
    "$1" -m venv --clear user
    user/bin/pip install --no-compile "${@:2}" "$wheel"
    user/bin/python "$here/check_installed.py"
}

for python in "${@:2}"; do
    install_and_use "$python"
done
install_and_use "${PYTHON:-/usr/bin/python3}" "${pinned[@]}"

user/bin/pip install --no-compile "${pinned[@]}" hypothesis pytest scipy
PYTHONPATH=$here user/bin/python -m pytest -q -p scipy_on_gyre -m 'not slow' --pyargs scipy.fft \
    scipy.signal.tests.test_signaltools -k 'not test_signaltools or conv or correlat'
