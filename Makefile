# Short names for common CMake commands. docs/contributing.md lists the targets.
BUILD ?= build
DIST ?= dist
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
CTEST_FLAGS ?=
BENCH_ARGS ?=
FFTW_PEER ?= libfftw3f.so.3
MPI ?= openmpi
MPIRUN ?= mpirun -n 2
PYTHON ?= /usr/bin/python3
TEST_PRESET ?= test

RECORDING := /usr/share/sounds/alsa/Front_Center.wav
DEMO_PACKAGES := gcc libc6-dev cmake pkg-config libavformat-dev libavcodec-dev libswresample-dev \
	libsndfile1-dev libcairo2-dev alsa-utils
MPI_PACKAGES := libopenmpi-dev openmpi-bin
BENCH_PACKAGES := gcc libc6-dev cmake pkg-config libfftw3-dev
TEST_PACKAGES := $(DEMO_PACKAGES) g++ git ffmpeg python3-numpy pocl-opencl-icd \
	gfortran libfftw3-dev libfftw3-mpi-dev sndfile-tools abigail-tools $(MPI_PACKAGES)
VENV := $(abspath $(BUILD))/venv

# Each target names its preset, so that `make install` never ships a test build.
configure = cmake --preset $(1) -B $(BUILD) $(CMAKE_FLAGS)
compile = MAKEFLAGS=--no-print-directory cmake --build $(BUILD) -j $(JOBS)
ctest = cd $(BUILD) && ctest --output-on-failure --no-tests=error

.PHONY: all demo venv test-build test test-large test-gpu test-fftw-programs gpu-check bench \
	bench-compare bench-jobs bench-mpi bench-fftw-mpi install release format clean
.NOTPARALLEL:

all:
	$(call configure,default)
	$(compile)

demo:
	@scripts/require-packages.sh $(DEMO_PACKAGES)
	@echo "Building in $(BUILD), which takes some minutes the first time"
	@log=$$({ $(call configure,default) && $(compile) --target gyre_cli gyre_demo; } 2>&1) || \
		{ printf '%s\n' "$$log" >&2; exit 1; }
	@$(BUILD)/bin/gyre_demo $(RECORDING)
	@$(BUILD)/bin/gyre spectrogram --max-frequency 12000 $(RECORDING) $(BUILD)/spectrogram.png
	@echo "Spectrogram:     $(BUILD)/spectrogram.png"

# With the pinned versions in place, pip needs no network.
venv:
	@PYTHON="$(PYTHON)" scripts/require-packages.sh python3-dev python3-venv
	test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check \
		-r tests/python/requirements.txt

test-build: venv
	@scripts/require-packages.sh $(TEST_PACKAGES)
	$(call configure,$(TEST_PRESET) -DGYRE_PYTHON=$(VENV)/bin/python)
	$(compile)

test: test-build
	$(ctest) -j $(JOBS) -LE 'large|gpu-wide|fftw-programs' $(CTEST_FLAGS)

test-large: test-build
	$(ctest) -L large $(CTEST_FLAGS)

test-gpu: test-build
	$(ctest) -j $(JOBS) -L gpu-wide $(CTEST_FLAGS)

test-fftw-programs: test-build
	@scripts/require-packages.sh aubio-tools mpb-mpi octave python3-pyfftw python3-scipy \
		quantum-espresso quantum-espresso-data wsjtx
	$(ctest) -j $(JOBS) -L fftw-programs $(CTEST_FLAGS)

gpu-check:
	@BUILD="$(BUILD)" JOBS="$(JOBS)" scripts/gpu-check.sh $(CMAKE_FLAGS)

bench:
	@scripts/require-packages.sh $(BENCH_PACKAGES)
	$(call configure,bench)
	$(compile) --target gyre_bench
	$(BUILD)/bin/gyre_bench bench/cases.txt $(BENCH_ARGS)

bench-compare:
	@scripts/require-packages.sh gcc libc6-dev cmake pkg-config git
	$(call configure,bench)
	@BUILD="$(BUILD)" JOBS="$(JOBS)" scripts/bench-compare.sh "$(COMMIT)"

# The peers of the Python half come from PyPI, into the tests' environment.
bench-jobs: venv
	@scripts/require-packages.sh $(BENCH_PACKAGES)
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check opencv-python-headless
	$(call configure,bench -DGYRE_BUILD_PYTHON=ON -DGYRE_PYTHON=$(VENV)/bin/python)
	$(compile)
	$(BUILD)/bin/gyre_jobs_bench all $(FFTW_PEER)
	PYTHONPATH=$(BUILD)/python $(VENV)/bin/python bench/python_jobs.py $(BENCH_ARGS)

# Open MPI refuses root unless told, and in a container root is often the only user.
bench-mpi:
	@scripts/require-packages.sh $(BENCH_PACKAGES) $(MPI_PACKAGES) libfftw3-mpi-dev
	$(call configure,bench)
	$(compile) --target gyre_mpi_bench
	OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 \
		$(MPIRUN) $(BUILD)/bin/gyre_mpi_bench $(BENCH_ARGS)

bench-fftw-mpi:
	@scripts/require-packages.sh $(BENCH_PACKAGES) $(MPI_PACKAGES) libfftw3-mpi-dev mpb-mpi python3
	$(call configure,bench)
	JOBS=$(JOBS) bench/mpi/drop_in.sh $(BUILD) $(MPI) $(BENCH_ARGS)

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

release:
	@scripts/require-packages.sh $(DEMO_PACKAGES) $(MPI_PACKAGES) dpkg-dev file git
	JOBS=$(JOBS) packaging/release.sh "$(BUILD)/release" "$(DIST)"

format:
	git ls-files -co --exclude-standard '*.c' '*.h' '*.cpp' '*.hpp' | xargs clang-format -i
	ruff format .

clean:
	rm -rf "$(BUILD)"
