#!/usr/bin/env bash
# Installs each of a release's files outside the tree and uses it. Needs root and micromamba.
# Usage: run.sh WORK_FOLDER RELEASE_FOLDER     The folders are those of packaging/release.sh.
set -euo pipefail

work=$(realpath "$1") release=$(realpath "$2")
cd "$(dirname "$0")/../.."
oldest=$work/tools recent=$work/recent

(cd "$release" && sha256sum --check --quiet SHA256SUMS)

[[ -x $recent/bin/actionlint ]] ||
    micromamba create --yes --quiet --prefix "$recent" --channel conda-forge python=3.14 actionlint
"$recent/bin/actionlint" .github/workflows/*.yml

tests/consumer/run.sh fetch_content "$PWD" "$work/scratch/wheel" "$release"/gyre-*.tar.gz

"$oldest/bin/auditwheel" show "$release"/*.whl | tr '\n' ' ' |
    grep -E 'consistent with the following platform tag: "manylinux_2_17_'
tests/python/wheel/run.sh "$release"/*.whl "$oldest/bin/python" "$recent/bin/python"

tests/release/debian.sh "$release"
