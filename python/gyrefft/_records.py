"""The structs and enumerations of gyre.h, with their fields in the order that src/jobs.c reads."""

from typing import NamedTuple

import numpy as np

from ._host import Array
from ._job import Shape

STORAGES = {np.dtype(name): code for code, name in enumerate(["i1", "u1", "i2", "i4", "f2"], 1)}
KINDS = {"c2c": 0, "r2c": 1, "c2r": 2, "dct": 3, "dst": 3}
OUTPUTS = {"values": 0, "power": 1, "magnitude": 2}
MODES = {"full": 0, "same": 1, "valid": 2}
UNCENTRED, CENTRED_ZEROS, CENTRED_REFLECTION = range(3)
NO_FACTORS, REAL_FACTORS, COMPLEX_FACTORS = range(3)
HOST_TO_DEVICE, DEVICE_TO_HOST = range(2)
HARTLEY = 11
FFT_ORDER = -(2**63)
# What a job does with its frames.
FORWARD, INVERSE, WELCH = range(3)


class Frames(NamedTuple):
    is_double: bool
    is_complex: bool
    storage: int
    samples: int
    frames: int
    n: int
    hop: int
    window_length: int
    window: bytes
    centring: int = UNCENTRED
    removes_mean: bool = False
    two_sided: bool = False
    output: int = OUTPUTS["values"]
    band_count: int = 0
    band_weights: bytes | None = None
    sample_rate: float = 0


class Convolution(NamedTuple):
    is_double: bool
    is_complex: bool
    mode: int
    filter_per_channel: bool
    channels: int
    lengths: Shape
    taps: Shape
    filter: Array | bytes
    in_strides: Shape
    out_strides: Shape


class Spiral(NamedTuple):
    """The points radius * ratio^k * exp(2 pi i (start + k step))."""

    start: float
    step: float
    radius: float = 1
    ratio: float = 1


class Problem(NamedTuple):
    """With its options, but without what depends on the arrays' strides."""

    kind: int
    is_double: bool
    inverse: bool
    scaling: int
    r2r_kind: int
    orthogonal: bool
    in_storage: int
    in_bias: float
    output: int
    band_count: int
    band_weights: bytes | None
    out_storage: int
    threads: int
    measure: bool


class Dim(NamedTuple):
    n: int
    in_stride: int
    out_stride: int
    in_factor_stride: int
    out_factor_stride: int
    in_length: int
    in_start: int
    out_start: int
    out_length: int


class Loop(NamedTuple):
    n: int
    in_stride: int
    out_stride: int
    in_factor_stride: int
    out_factor_stride: int
    is_summed: bool
