# Short names for common CMake commands. docs/contributing.md lists the targets.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
CTEST_FLAGS ?=
BENCH_ARGS ?=
MPIRUN ?= mpirun -n 2
PYTHON ?= /usr/bin/python3

RECORDING := /usr/share/sounds/alsa/Front_Center.wav
DEMO_PACKAGES := gcc libc6-dev cmake libsndfile1-dev libpng-dev alsa-utils
MPI_PACKAGES := libopenmpi-dev openmpi-bin
BENCH_PACKAGES := gcc libc6-dev cmake pkg-config libfftw3-dev
TEST_PACKAGES := $(DEMO_PACKAGES) g++ git pkg-config python3-numpy pocl-opencl-icd \
	libfftw3-dev sndfile-tools $(MPI_PACKAGES)
VENV := $(abspath $(BUILD))/venv
TEST_OPTIONS := -DGYRE_BUILD_TESTS=ON -DGYRE_BUILD_PYTHON=ON -DGYRE_PYTHON=$(VENV)/bin/python \
	$(if $(filter x86_64,$(shell uname -m)),-DGYRE_EMULATE_AVX512=ON)

# Each target starts from the plain options, so that `make install` never ships a test build.
configure = cmake -S . -B $(BUILD) -DGYRE_BUILD_TESTS=OFF -DGYRE_BUILD_BENCH=OFF \
	-DGYRE_BUILD_PYTHON=OFF -DGYRE_EMULATE_AVX512=OFF $(1) $(CMAKE_FLAGS)
compile = MAKEFLAGS=--no-print-directory cmake --build $(BUILD) -j $(JOBS)
ctest = cd $(BUILD) && ctest --output-on-failure --no-tests=error

.PHONY: all demo venv test-build test test-large test-gpu test-fftw-programs gpu-check bench \
	bench-mpi install format clean
.NOTPARALLEL:

all:
	$(call configure)
	$(compile)

demo:
	@scripts/require-packages.sh $(DEMO_PACKAGES)
	$(call configure)
	$(compile) --target gyre_cli gyre_demo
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
	$(call configure,$(TEST_OPTIONS))
	$(compile)

test: test-build
	$(ctest) -j $(JOBS) -LE 'large|gpu-wide|fftw-programs' $(CTEST_FLAGS)

test-large: test-build
	$(ctest) -L large $(CTEST_FLAGS)

test-gpu: test-build
	$(ctest) -j $(JOBS) -L gpu-wide $(CTEST_FLAGS)

test-fftw-programs: test-build
	@scripts/require-packages.sh aubio-tools octave python3-pyfftw python3-scipy
	$(ctest) -j $(JOBS) -L fftw-programs $(CTEST_FLAGS)

gpu-check:
	@BUILD="$(BUILD)" JOBS="$(JOBS)" scripts/gpu-check.sh $(CMAKE_FLAGS)

bench:
	@scripts/require-packages.sh $(BENCH_PACKAGES)
	$(call configure,-DGYRE_BUILD_BENCH=ON)
	$(compile) --target gyre_bench
	$(BUILD)/bin/gyre_bench bench/cases.txt $(BENCH_ARGS)

# Open MPI refuses root unless told, and in a container root is often the only user.
bench-mpi:
	@scripts/require-packages.sh $(BENCH_PACKAGES) $(MPI_PACKAGES) libfftw3-mpi-dev
	$(call configure,-DGYRE_BUILD_BENCH=ON)
	$(compile) --target gyre_mpi_bench
	OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 \
		$(MPIRUN) $(BUILD)/bin/gyre_mpi_bench $(BENCH_ARGS)

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

format:
	git ls-files -co --exclude-standard '*.c' '*.h' '*.cpp' | xargs clang-format -i
	ruff format .

clean:
	rm -rf "$(BUILD)"
