"""Arrays that hold the same values in different ways. Each function takes one in C order."""

import numpy as np


def packed(x):
    return x.copy()


def fortran(x):
    return x.copy(order="F")


def backwards(x):
    return np.flip(np.flip(x).copy())


def strided(x):
    return np.repeat(x, 3, axis=-1)[..., 1::3]


def rotated_axes(x):
    return np.moveaxis(np.moveaxis(x, 0, -1).copy(), -1, 0)


def cropped(x):
    return np.pad(x, 1)[(slice(1, -1),) * x.ndim]


def read_only(x):
    return np.frombuffer(x.tobytes(), x.dtype).reshape(x.shape)


def _field(x, other_type):
    records = np.zeros(x.shape, [("other", other_type), ("value", x.dtype)])
    records["value"] = x
    return records["value"]


def field(x):
    return _field(x, x.dtype)


def field_after_a_real(x):
    """Complex values are then one and a half elements apart."""
    return _field(x, x.real.dtype)


def field_after_a_byte(x):
    return _field(x, "u1")


def unaligned(x):
    return np.frombuffer(bytearray(1) + x.tobytes(), x.dtype, offset=1).reshape(x.shape)


def byte_swapped(x):
    return x.astype(x.dtype.newbyteorder())


NATIVE = [packed, fortran, backwards, strided, rotated_axes, cropped, field]
WRITABLE = [*NATIVE, field_after_a_real, field_after_a_byte, unaligned, byte_swapped]
ALL = [*WRITABLE, read_only]
