"""The stages of a Plan, against the same steps in NumPy."""

import copy
import pickle

import gyrefft
import layouts
import numpy as np
import pytest
import scipy.fft
from gyrefft import Plan
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import KINDS, assert_near, assert_strictly_close, in_double, native_types, noise


def numbers_of(count, extent, start, is_halved):
    """The transform's numbers that `count` elements stand for."""
    j = np.arange(count)
    if start != "fft_order":
        return (j + start) % extent
    return j if is_halved else np.where(j < (count + 1) // 2, j, j - count + extent)


def model(kind, x, options):
    """The result, and the size of the values whose errors it sums."""
    axes, lengths = options["axes"], options["s"]
    zeros = [0] * len(axes)
    x = x * options.get("in_factors", 1)
    for axis, n, start in zip(axes, lengths, options.get("in_starts", zeros), strict=True):
        is_halved = kind in ("irfft", "hfft") and axis == axes[-1]
        extent = n // 2 + 1 if is_halved else n
        x = np.moveaxis(x, axis, 0)[:extent]
        placed = np.zeros((extent, *x.shape[1:]), x.dtype)
        placed[numbers_of(len(x), extent, start, is_halved)] = x
        x = np.moveaxis(placed, 0, axis)
    y = getattr(scipy.fft, kind + "n")(x, s=lengths, axes=axes, norm=options["norm"])
    level = np.sqrt(np.mean(abs(y) ** 2))
    counts = options.get("out_lengths", [y.shape[axis] for axis in axes])
    for axis, count, start in zip(axes, counts, options.get("out_starts", zeros), strict=True):
        is_halved = kind in ("rfft", "ihfft") and axis == axes[-1]
        y = y.take(numbers_of(count, y.shape[axis], start, is_halved), axis)
    y = y * options.get("out_factors", 1)
    if exponent := {"magnitude": 1, "power": 2}.get(options.get("output")):
        y, level = abs(y) ** exponent, level**exponent
    terms = y.size
    if "bands" in options:
        y = np.moveaxis(np.tensordot(options["bands"], y, (1, axes[-1])), 0, axes[-1])
    summed = tuple(options.get("summed_axes", ()))
    if "hop" in options:
        y = np.moveaxis(y, (*summed, axes[-1]), (0, 1))
        shifts = options["hop"] * np.arange(len(y))
        rest = [(0, 0)] * (y.ndim - 2)
        y = [np.pad(term, [(i, shifts[-1] - i), *rest]) for term, i in zip(y, shifts, strict=True)]
        y = np.moveaxis(np.array(y), (0, 1), (*summed, axes[-1]))
    y = y.sum(summed)
    return y, level * max(1, terms / y.size) ** 0.5


@st.composite
def factors(draw, shape, is_complex):
    sizes = [draw(st.sampled_from([n, 1])) for n in shape][draw(st.integers(0, len(shape) - 1)) :]
    dtype = draw(st.sampled_from("fF" if is_complex else "f"))
    return draw(st.sampled_from(layouts.ALL))(noise(sizes, dtype, 2))


@st.composite
def problems(draw):
    kind = draw(st.sampled_from(KINDS))
    is_trigonometric, from_half = kind[-3:] != "fft", kind in ("irfft", "hfft")
    dtype = draw(st.sampled_from(native_types("rfft" if is_trigonometric else kind)))
    shape = tuple(draw(st.lists(st.integers(1, 9), min_size=1, max_size=4)))
    axes = draw(st.lists(st.integers(0, len(shape) - 1), min_size=1, max_size=3, unique=True))
    lengths = [draw(st.integers(max(1, shape[axis] - 2), 20)) for axis in axes]
    options = {"axes": axes, "s": lengths, "norm": draw(st.sampled_from([None, "ortho"]))}
    plain = Plan(kind, shape, dtype, **options)

    def maybe(name, values):
        if draw(st.booleans()):
            options[name] = draw(values)

    starts = st.integers(-25, 25) | st.just("fft_order")
    maybe("in_storage", st.sampled_from(["i1", "u1", "i2", "i4", "f2"]))
    maybe("in_bias", st.just(-2.5))
    maybe("in_factors", factors(shape, from_half or kind in ("fft", "ifft")))
    fits = [shape[axis] <= n for axis, n in zip(axes, lengths, strict=True)]
    maybe("in_starts", st.tuples(*(starts if fit else st.integers(-9, 9) for fit in fits)))
    maybe("out_starts", st.tuples(*[starts] * len(axes)))
    selected = list(plain.output_shape)
    maybe("out_lengths", st.tuples(*(st.integers(1, selected[axis]) for axis in axes)))
    for axis, n in zip(axes, options.get("out_lengths", ()), strict=False):
        selected[axis] = n
    maybe("out_factors", factors(selected, plain.output_dtype.kind == "c"))
    maybe("output", st.sampled_from(["power", "magnitude"]))
    count = selected[axes[-1]]
    if "output" in options or plain.output_dtype.kind == "f":
        maybe("bands", st.integers(1, 4).map(lambda rows: noise((rows, count), "f", 3)))
    if others := [axis for axis in range(len(shape)) if axis not in axes]:
        maybe("summed_axes", st.lists(st.sampled_from(others), min_size=1, unique=True))
    if len(options.get("summed_axes", ())) == 1:
        maybe("hop", st.integers(1, len(options.get("bands", range(count)))))
    return kind, shape, plain.input_dtype, options


@settings(max_examples=max(300, settings().max_examples))
@given(problems(), st.sampled_from(layouts.ALL), st.sampled_from(layouts.WRITABLE), st.booleans())
def test_random_stages(problem, in_layout, out_layout, factors_per_call):
    kind, shape, dtype, options = problem
    per_call = {k: v for k, v in options.items() if factors_per_call and k.endswith("factors")}
    plan = Plan(kind, shape, dtype, **{k: v for k, v in options.items() if k not in per_call})
    x = 9 * noise(plan.input_shape, "D" if plan.input_dtype.kind == "c" else "d")
    x = (abs(x) if plan.input_dtype.kind == "u" else x).astype(plan.input_dtype)
    loaded = in_double(x) + options.get("in_bias", 0) * (1 + 1j if x.dtype.kind == "c" else 1)
    expected, level = model(kind, loaded @ [1, 1j] if x.ndim > len(shape) else loaded, options)
    real = np.finfo(dtype).dtype
    out_dtype = np.result_type(real, "F") if expected.dtype.kind == "c" else real
    assert (plan.output_shape, plan.output_dtype) == (expected.shape, out_dtype)
    assert_near(plan(x, **per_call), expected, out_dtype, 16, level)
    out = out_layout(np.full(expected.shape, np.nan, out_dtype))
    assert pickle.loads(pickle.dumps(plan))(in_layout(x), out=out, **per_call) is out
    assert_near(out.astype(out_dtype), expected, out_dtype, 16, level)


def test_shifts():
    x = noise((7, 10), "D")
    plan = Plan("fft", x.shape, "D", axes=(1, 0), in_starts=(-5, -3), out_starts=(-5, -3))
    assert_near(plan(x), np.fft.fftshift(np.fft.fft2(np.fft.ifftshift(x))), "D")
    assert_near(Plan("fft", x.shape, "D", out_starts=-5)(x), np.roll(np.fft.fft(x), 5, 1), "D")


def test_the_ends_of_integers_are_exact():
    x = np.array([[-32768], [32767]], "i2")
    assert Plan("rfft", x.shape, "f", in_storage="i2")(x).tolist() == [[-32768], [32767]]
    plan = Plan("fft", 1, "F", in_storage="u1", in_bias=-127.5)
    assert plan(np.array([[0, 255]], "u1")).tolist() == [-127.5 + 127.5j]


@pytest.mark.parametrize("layout", [layouts.packed, layouts.fortran])
def test_half_precision_is_scaled_before_it_is_rounded(layout):
    x = np.random.default_rng(0).random((64, 64, 64, 2)).astype("e")
    halves = {"in_storage": "float16", "out_storage": "float16"}
    plan = Plan("fft", x.shape[:3], "F", axes=(0, 1, 2), norm="forward", **halves)
    expected = np.fft.fftn(in_double(x) @ [1, 1j], norm="forward")
    out = plan(layout(x), out=layout(np.full_like(x, np.nan)))
    assert_near(out, np.stack([expected.real, expected.imag], -1), "e", 0.5)


def test_factors_of_a_call_replace_those_of_the_plan():
    x, window = noise((3, 16), "d"), noise(16, "d", 1)
    plan = Plan("rfft", x.shape, "d", in_factors=window, out_factors=2)
    expected = np.fft.rfft(x * window) * 2
    window[:] = 3
    assert_near(plan(x, in_factors=window), np.fft.rfft(x) * 6, "D")
    assert_near(plan(x), expected, "D")


def test_out_may_be_the_input():
    x = noise((5, 64), "D")
    expected = np.fft.fft(x * x)
    assert_near(Plan("fft", x.shape, "D")(x, in_factors=x, out=x), expected, "D")


def test_an_empty_batch():
    plan = Plan("rfft", (0, 8), "f", output="power", summed_axes=0)
    assert_strictly_close(plan(np.empty((0, 8), "f")), np.zeros(5, "f"))


def test_repr_copies_and_describe():
    plan = Plan("fft", (4, 360), "F", in_storage="i2", output="power", summed_axes=0, measure=True)
    assert repr(plan).endswith("in_storage='int16', output='power', summed_axes=(0,))")
    assert "360" in plan.describe()
    x = (99 * noise((4, 360, 2), "d")).astype("i2")
    for copied in (copy.deepcopy(plan), eval(repr(plan))):
        assert_strictly_close(copied(x), plan(x))


def test_a_function_refuses_a_plan_with_stages():
    with pytest.raises(ValueError, match="do not match"):
        gyrefft.fft(noise(8, "F"), plan=Plan("fft", 8, "F", output="power"))


@pytest.mark.parametrize(
    "options, error, message",
    [
        ({"in_storage": "i8"}, TypeError, "in_storage is int64"),
        ({"out_storage": "i2"}, TypeError, "out_storage is int16"),
        ({"in_bias": np.nan}, ValueError, "in_bias is nan"),
        ({"in_factors": np.ones(5)}, ValueError, r"in_factors has shape \(5,\)"),
        ({"in_factors": 1j}, TypeError, "in_factors is complex"),
        ({"out_factors": np.ones((2, 3, 5))}, ValueError, "out_factors"),
        ({"in_starts": (1, 2)}, ValueError, "in_starts has 2"),
        ({"out_starts": "nope"}, ValueError, "nope"),
        ({"in_starts": "fft_order", "s": 4}, ValueError, "FFT_ORDER"),
        ({"out_lengths": 6}, ValueError, "6.*5 outputs"),
        ({"output": "nope"}, ValueError, "nope"),
        ({"bands": np.ones((2, 5))}, TypeError, "real"),
        ({"bands": np.ones((2, 4)), "output": "power"}, ValueError, r"\(2, 4\)"),
        *(({"summed_axes": axes}, ValueError, "summed_axes") for axes in (1, 2, (0, -2))),
        ({"hop": 2}, ValueError, "one summed axis"),
        *(({"hop": hop, "summed_axes": 0}, ValueError, f"hop is {hop}") for hop in (0, 6)),
    ],
)
def test_bad_stages(options, error, message):
    with pytest.raises(error, match=message):
        Plan("rfft", (3, 8), "f", **options)


def test_input_must_fit():
    plan = Plan("fft", 8, "F", in_storage="u1")
    with pytest.raises(ValueError, match=r"\(8,\).*\(8, 2\)"):
        plan(np.ones(8, "u1"))
    with pytest.raises(TypeError, match="int16.*uint8"):
        plan(np.ones((8, 2), "i2"))
