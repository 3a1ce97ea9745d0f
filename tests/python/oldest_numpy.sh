#!/usr/bin/env bash
# Runs the package's tests, and NumPy's own, on the oldest NumPy that pyproject.toml allows.
# Usage: oldest_numpy.sh PYTHON FOLDER     Keeps that NumPy in FOLDER.
# PYTHONPATH must lead to gyrefft and to this script's folder.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
python=$1
numpy=$(sed -n 's/^dependencies = .*"numpy>=\([0-9.]*\)".*/\1/p' "$here/../../pyproject.toml")
scipy=1.15.3 # the last for that NumPy
packages=$2/numpy-$numpy-scipy-$scipy

if ! "$python" -c 'import sys; sys.exit(sys.version_info >= (3, 12))'; then
    echo "skipped: NumPy $numpy has no wheel for a Python after 3.11"
    exit 77
fi
if [[ ! -d $packages ]]; then
    "$python" -m pip install --quiet --disable-pip-version-check --no-compile --no-deps \
        --only-binary :all: --upgrade --target "$packages.part" "numpy==$numpy" "scipy==$scipy"
    mv "$packages.part" "$packages"
fi
export PYTHONPATH=$packages:$PYTHONPATH
"$python" -B -c "import numpy; assert numpy.__version__ == '$numpy', numpy.__version__"

# librosa and Dask need a later NumPy. The others are slow, and use nothing more of it.
"$python" -B -m pytest "$here" --hypothesis-profile=brief \
    --ignore="$here"/test_{librosa,dask,concurrency,memory,runner}.py
"$python" -B -m pytest -c "$here/pytest.ini" -p numpy_on_gyre --through patch --pyargs numpy.fft
