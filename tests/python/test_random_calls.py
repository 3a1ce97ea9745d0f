"""Every function with random arguments, against SciPy."""

import math

import gyrefft
import layouts
import numpy as np
import pytest
import scipy.fft
from hypothesis import assume, given
from hypothesis import strategies as st
from reference import (
    FOURIER_KINDS,
    FUNCTIONS,
    KINDS,
    LEAST_VALUES,
    assert_results,
    kind_of,
    native_types,
    noise,
)

NORMS = st.sampled_from([None, "backward", "ortho", "forward"])
LONG_LENGTHS = st.sampled_from([32, 49, 64, 97, 100, 128, 211, 255, 360, 1000, 1024])


@st.composite
def shapes(draw, least_rank):
    shape = draw(st.lists(st.integers(1, 12), min_size=least_rank, max_size=4))
    if len(shape) < 3 and draw(st.booleans()):
        shape[draw(st.integers(0, len(shape) - 1))] = draw(LONG_LENGTHS)
    return shape


@st.composite
def valid_options(draw, name, shape):
    rank = len(shape)
    order = [axis - rank * draw(st.booleans()) for axis in draw(st.permutations(range(rank)))]
    optional = {"norm": NORMS, "workers": st.sampled_from([None, 1, 2, -1])}
    if name in KINDS:
        optional.update(axis=st.just(order[0]), n=st.integers(1, 40) | LONG_LENGTHS)
    else:
        count = 2 if name.endswith("2") else draw(st.integers(1, rank))
        lengths = st.lists(st.integers(1, 14) | st.just(-1), min_size=count, max_size=count)
        optional.update(axes=st.just(order[:count]), s=lengths)
    if kind_of(name) not in FOURIER_KINDS:
        optional.update(type=st.integers(1, 4), orthogonalize=st.sampled_from([None, False, True]))
    return {key: draw(values) for key, values in optional.items() if draw(st.booleans())}


def outcome(function, *args, **options):
    try:
        result = function(*args, **options)
    except Exception as error:
        return type(error)
    return result.shape, result.dtype


@pytest.mark.parametrize("name", FUNCTIONS)
@given(data=st.data())
def test_values(name, data):
    shape = data.draw(shapes(2 if name.endswith("2") else 1), "shape")
    dtype = data.draw(st.sampled_from(native_types(name)), "dtype")
    options = data.draw(valid_options(name, shape), "options")
    layout = data.draw(st.sampled_from(layouts.ALL), "layout")
    out_layout = data.draw(st.none() | st.sampled_from(layouts.WRITABLE), "out")
    overwrite_x = data.draw(st.booleans(), "overwrite_x")
    # A length of 1 has no DCT of type 1, nor a default length for real output.
    form = outcome(getattr(scipy.fft, name), np.zeros(shape, dtype), **options)
    assume(isinstance(form, tuple))

    pairs = []
    fewest = math.prod(map(min, shape, form[0]))
    for seed in range(math.ceil(LEAST_VALUES / fewest)):
        values = noise(shape, dtype, seed)
        x = layout(values)
        out = out_layout and out_layout(np.full(form[0], np.nan, form[1]))
        result = getattr(gyrefft, name)(x, overwrite_x=overwrite_x, out=out, **options)
        if out_layout:
            assert result is out
            result = out.astype(form[1])
        if not overwrite_x or not x.flags.writeable:
            assert np.array_equal(x, values)
        pairs.append((values, result))
    assert_results(name, pairs, **options)


@pytest.mark.parametrize("name", FUNCTIONS)
@given(data=st.data())
def test_small_arguments_give_scipys_form_or_exception(name, data):
    shape = data.draw(st.lists(st.integers(0, 3), max_size=3), "shape")
    x = np.ones(shape, data.draw(st.sampled_from(["bool", "int32", *native_types(name)]), "dtype"))
    integers = st.integers(-3, 3)
    several = st.none() | integers | st.lists(integers, min_size=1, max_size=3)
    optional = (
        {"n": st.integers(1, 3), "axis": integers}
        if name in KINDS
        else {"s": several, "axes": several}
    )
    if kind_of(name) not in FOURIER_KINDS:
        optional["type"] = st.integers(1, 4)
    options = data.draw(st.fixed_dictionaries({}, optional=optional), "options")
    # We refuse a DCT-I of one point even in an empty batch, where SciPy does not look.
    assume(x.size or options.get("type") != 1)
    expected = outcome(getattr(scipy.fft, name), x, **options)
    assert outcome(getattr(gyrefft, name), x, **options) == expected
