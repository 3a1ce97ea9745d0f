"""The Plan object, and the argument `plan`."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import gyrefft
import layouts
import numpy as np
import pytest
from gyrefft import Plan
from reference import (
    FOURIER_KINDS,
    KINDS,
    assert_result,
    assert_strictly_close,
    native_types,
    natural_type,
    noise,
)

SHAPE = (6, 10, 9)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "options", [{"axes": [-1]}, {"s": (7, 12)}, {"s": (4, 13), "axes": (2, 0), "norm": "ortho"}]
)
def test_values(kind, options):
    if kind not in FOURIER_KINDS:
        options = {**options, "type": 3, "orthogonalize": False}
    for dtype in native_types(kind):
        x = noise(SHAPE, dtype)
        plan = Plan(kind, SHAPE, dtype, **options)
        for layout in layouts.ALL:
            assert_result(kind + "n", x, plan(layout(x)), **options)
        assert_result(kind + "n", x, plan(x.copy(), overwrite_x=True), **options)
        out = np.full(plan.output_shape, np.nan, plan.output_dtype)
        assert plan(x, out=out) is out
        assert_result(kind + "n", x, out, **options)
        assert np.array_equal(x, noise(SHAPE, dtype))


@pytest.mark.parametrize("shape", [(3, 360), (0, 8), (2,) * 12, (2, 1) * 8 + (5,)])
@pytest.mark.parametrize("measure", [False, True])
def test_the_last_axis_is_the_default(shape, measure):
    x = noise(shape, "F")
    plan = Plan("fft", shape, x.dtype, measure=measure)
    assert (plan.input_shape, plan.input_dtype) == (shape, x.dtype)
    assert_result("fft", x, plan(x))
    assert plan.describe().strip()


def test_repr_and_describe():
    plan = Plan("rfft", (3, 360), np.float32, norm="ortho")
    assert repr(plan) == (
        "Plan('rfft', (3, 360), 'float32', s=(360,), axes=(1,), norm='ortho', workers=1, "
        "measure=False)"
    )
    assert "360" in plan.describe()


@pytest.mark.parametrize("kind", KINDS)
def test_copies(kind):
    x = noise(SHAPE, natural_type(kind))
    extra = {} if kind in FOURIER_KINDS else {"type": 4}
    plan = Plan(kind, SHAPE, x.dtype, s=(5, 7), axes=(2, 0), norm="forward", workers=2, **extra)
    for copied in (pickle.loads(pickle.dumps(plan)), copy.deepcopy(plan), eval(repr(plan))):
        assert repr(copied) == repr(plan)
        assert_strictly_close(copied(x), plan(x))


def test_a_plan_outlives_the_cache():
    x = noise(1000, "D")
    plan = Plan("fft", 1000, "D")
    gyrefft.clear_cache()
    assert_result("fft", x, plan(x))


def test_many_threads_share_a_plan():
    plan = Plan("fft", (8, 4099), "F", workers=2)
    inputs = [noise(plan.input_shape, "F", seed) for seed in range(32)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(plan, inputs))
    assert_result("fft", inputs[0], results[0])
    assert all(np.array_equal(y, plan(x)) for x, y in zip(inputs, results, strict=True))


def test_input_is_converted_only_without_loss():
    plan = Plan("rfft", 300, "d")
    x = noise(300, "f")
    assert_result("rfft", x.astype("d"), plan(x))
    assert_result("rfft", range(-150, 150), plan(list(range(-150, 150))))
    with pytest.raises(TypeError, match="complex128.*float64"):
        plan(np.ones(300, "D"))
    with pytest.raises(TypeError, match="float64.*float32"):
        Plan("rfft", 300, "f")(np.ones(300))
    with pytest.raises(ValueError, match=r"\(299,\).*\(300,\)"):
        plan(x[1:])


@pytest.mark.parametrize(
    "arguments, options, error, message",
    [
        (("fft2", 8, "D"), {}, ValueError, "fft2"),
        (("fft", (-1, 8), "D"), {}, ValueError, "-1"),
        (("fft", None, "D"), {}, ValueError, "None"),
        (("fft", 0, "D"), {}, ValueError, "data points"),
        (("fft", 2**32, "D"), {}, ValueError, str(2**32)),
        (("fft", (2**30,) * 3, "D"), {}, ValueError, "."),
        (("fft", 8, "G"), {}, TypeError, "long double"),
        (("rfft", 8, "D"), {}, TypeError, "real"),
        (("fft", 8, "D"), {"axes": 1}, ValueError, "axes"),
        (("fft", 8, "D"), {"norm": "unit"}, ValueError, "unit"),
        (("fft", 8, "D"), {"workers": 0}, ValueError, "workers"),
        (("dct", 8, "d"), {"type": 5}, ValueError, "5"),
    ],
)
def test_bad_arguments(arguments, options, error, message):
    with pytest.raises(error, match=message):
        Plan(*arguments, **options)


@pytest.mark.parametrize("kind", FOURIER_KINDS)
def test_plan_argument(kind):
    x = noise(SHAPE, natural_type(kind))
    for name, axes in ((kind, -1), (kind + "2", (1, 2)), (kind + "n", (0, 1, 2))):
        function, plan = getattr(gyrefft, name), Plan(kind, SHAPE, x.dtype, axes=axes)
        assert_result(name, x, function(x, plan=plan))
        for other, options in ((x[1:], {}), (x, {"norm": "ortho"})):
            with pytest.raises(ValueError, match="do not match Plan"):
                function(other, plan=plan, **options)


def test_a_pickle_names_nothing_private():
    assert b"_plan" not in pickle.dumps(Plan("fft", 8, "F"))


def test_arguments_that_cannot_apply_are_refused():
    for options in ({"type": 3}, {"orthogonalize": True}):
        with pytest.raises(TypeError, match="neither type nor orthogonalize"):
            Plan("fft", 8, "F", **options)
    with pytest.raises(ValueError, match="workers"):
        gyrefft.fft(noise((8,), "F"), workers=0, plan=Plan("fft", 8, "F"))
