#!/usr/bin/env python3
"""Times whole Python calls of gyrefft's jobs beside their peers, on one thread.

Needs SciPy, librosa and OpenCV. A ratio is the faster peer's time over gyrefft's.
"""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean
from typing import NamedTuple

import cv2
import gyrefft
import librosa
import numpy as np
import scipy.signal
from calls import Call, least_seconds
from cases import Array
from threadpoolctl import threadpool_limits

REALS = {"f32": "f", "f64": "d"}
SECONDS = 30
# The sample rate, n_fft, hop_length and n_mels of common front ends.
FRONT_ENDS = [(16000, 400, 160, 80), (22050, 1024, 256, 80), (22050, 2048, 512, 128)]
LEAST_CONVOLUTION, MEAN_CONVOLUTION = 4, 6


class Contest(NamedTuple):
    label: str
    target: float
    peer: str
    ours: Call
    theirs: list[Call]


def noise(shape: int | tuple[int, ...], dtype: str) -> Array:
    parts = np.random.default_rng(shape).standard_normal((2, *np.atleast_1d(shape)))
    return (parts[0] + 1j * parts[1] if dtype in "FD" else parts[0]).astype(dtype)


def spectrograms() -> Iterator[Contest]:
    audio = gyrefft.audio
    for precision, real in REALS.items():
        for rate, n, hop, bands in FRONT_ENDS:
            y, sizes = noise(SECONDS * rate, real), {"n_fft": n, "hop_length": hop}
            spectra = librosa.stft(y, **sizes)
            mel = {"y": y, "sr": rate, "n_mels": bands}
            for name, target, module, arguments in [
                ("melspectrogram", 10, librosa.feature, mel),
                ("stft", 5, librosa, {"y": y}),
                ("istft", 8, librosa, {"stft_matrix": spectra}),
            ]:
                ours, theirs = (
                    partial(getattr(library, name), **arguments, **sizes)
                    for library in (audio, module)
                )
                yield Contest(f"{name} {n}/{hop} {precision}", target, "librosa", ours, [theirs])


def scipy_contest(label: str, target: float, names: list[str], *arguments, **options) -> Contest:
    """Gyre runs the first of the functions, and SciPy each."""
    ours = partial(getattr(gyrefft.signal, names[0]), *arguments, **options)
    theirs = [partial(getattr(scipy.signal, name), *arguments, **options) for name in names]
    return Contest(label, target, "SciPy", ours, theirs)


def averages() -> Iterator[Contest]:
    for precision, real in REALS.items():
        for kind, dtype in (("real", real), ("complex", real.upper())):
            x = noise(1 << 20, dtype)
            for n in (256, 1024, 4096):
                yield scipy_contest(f"welch {kind} {n} {precision}", 25, ["welch"], x, nperseg=n)


def summed_power(samples: Array, bias: float, window: Array) -> Array:
    numbers = samples.astype("f")
    if bias:
        numbers += bias
    frames = numbers.view("F")[..., 0]
    frames *= window
    spectra = gyrefft.fft(frames, overwrite_x=True)
    return (spectra.real**2 + spectra.imag**2).sum(axis=0)


def radio() -> Iterator[Contest]:
    for name, storage, bias in (("i16", "int16", 0), ("u8", "uint8", -127.5)):
        for n in (1024, 8192):
            shape, limits = ((1 << 21) // n, n), np.iinfo(storage)
            samples = np.random.default_rng(0).integers(
                limits.min, limits.max, (*shape, 2), storage
            )
            window = np.hanning(n).astype("f")
            stages = {"in_storage": storage, "in_bias": bias, "in_factors": window}
            plan = gyrefft.Plan("fft", shape, "F", **stages, output="power", summed_axes=0)
            by_hand = partial(summed_power, samples, bias, window)
            yield Contest(f"IQ power {name} {n}", 4, "NumPy", partial(plan, samples), [by_hand])


def convolutions() -> Iterator[Contest]:
    names = ["fftconvolve", "oaconvolve"]
    for precision, real in REALS.items():
        x = noise(10**6, real)
        for taps in (16, 64, 256, 1024, 4096, 16384, 65536):
            label = f"convolution {taps} taps {precision}"
            yield scipy_contest(label, LEAST_CONVOLUTION, names, x, noise(taps, real))
        image, kernel = noise((1080, 1920), real), noise((31, 31), real)
        label = f"convolution 1080p 31x31 {precision}"
        contest = scipy_contest(label, LEAST_CONVOLUTION, names, image, kernel, "same")
        yield contest
        flipped = np.flip(kernel).copy()
        opencv = partial(cv2.filter2D, image, -1, flipped, borderType=cv2.BORDER_CONSTANT)
        yield Contest(f"filter2D 1080p 31x31 {precision}", 1, "OpenCV", contest.ours, [opencv])


def zooms() -> Iterator[Contest]:
    for precision, real in REALS.items():
        for kind, dtype in (("real", real), ("complex", real.upper())):
            label, x = f"zoom {kind} 64x16384 to 1024 {precision}", noise((64, 16384), dtype)
            yield scipy_contest(label, 8, ["zoom_fft"], x, [0.2, 0.25], 1024)


def short_inputs() -> Iterator[Contest]:
    x = noise(512, "f")
    yield scipy_contest("short welch", 1, ["welch"], x)
    yield scipy_contest("short periodogram", 1, ["periodogram"], x)
    yield scipy_contest("short zoom", 1, ["zoom_fft"], x, 0.5, 32)
    for taps in (8, 512):
        yield scipy_contest(f"short fftconvolve {taps}", 1, ["fftconvolve"], x, x[:taps])
    ours, theirs = (partial(library.stft, x, n_fft=256) for library in (gyrefft.audio, librosa))
    yield Contest("short stft", 1, "librosa", ours, [theirs])


def check_agreement(contest: Contest) -> None:
    """The last item of a tuple is the spectrum. SciPy's chirps lose half the digits of a double."""
    results = [call() for call in (contest.ours, *contest.theirs)]
    ours, *theirs = (result[-1] if isinstance(result, tuple) else result for result in results)
    for result in theirs:
        difference = np.linalg.norm(result - ours) / np.linalg.norm(ours)
        if not difference < max(50 * np.finfo(ours.dtype).eps, 1e-10):
            sys.exit(f"{contest.label}: {contest.peer} differs from gyrefft by {difference:.2g}")


def print_row(label: str, times: str, ratio: float, target: float) -> None:
    verdict = "" if ratio >= target else "  MISSED"
    print(f"{label:36}{times:29}{ratio:8.2f}{target:8}{verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help="text that a row's name must hold")
    parser.add_argument("--rounds", type=int, default=5, help="of which the best counts")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    print(f"{'times in milliseconds':36}{'gyrefft':>10}{'peer':>10}{'ratio':>17}{'target':>8}")
    convolution_ratios = []
    for family in (spectrograms, averages, radio, convolutions, zooms, short_inputs):
        for contest in family():
            if arguments.filter not in contest.label:
                continue
            check_agreement(contest)
            with threadpool_limits(1):
                ours, *theirs = least_seconds([contest.ours, *contest.theirs], arguments.rounds)
            times = f"{ours * 1e3:10.3f}{min(theirs) * 1e3:10.3f} {contest.peer}"
            print_row(contest.label, times, min(theirs) / ours, contest.target)
            if contest.label.startswith("convolution"):
                convolution_ratios.append(min(theirs) / ours)
    if convolution_ratios:
        mean = geometric_mean(convolution_ratios)
        print_row("convolution, geometric mean", "", mean, MEAN_CONVOLUTION)


if __name__ == "__main__":
    main()
