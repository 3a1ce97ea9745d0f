#!/usr/bin/env bash
# Builds an sdist and a wheel from it, uses the wheel outside the tree, and runs SciPy's tests on it.
# Usage: run.sh [WHEEL]     Checks the given wheel instead. PYTHON works as for make.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
wheel=${1:+$(realpath "$1")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH
export PYTHONDONTWRITEBYTECODE=1 PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1

if [[ -z $wheel ]]; then
    "${PYTHON:-/usr/bin/python3}" -m venv builder
    builder/bin/pip install build==1.6.1
    builder/bin/python -m build --outdir dist "$here/../../.."
    wheel=$(realpath dist/*.whl)
fi

"${PYTHON:-/usr/bin/python3}" -m venv user
user/bin/pip install --constraint "$here/../requirements.txt" "$wheel"
user/bin/python "$here/check_installed.py"

user/bin/pip install --constraint "$here/../requirements.txt" hypothesis pytest scipy
PYTHONPATH=$here user/bin/python -m pytest -q -p scipy_on_gyre -m 'not slow' --pyargs scipy.fft \
    scipy.signal.tests.test_signaltools -k 'not test_signaltools or conv or correlat'
