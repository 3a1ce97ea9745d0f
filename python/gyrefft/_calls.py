"""What all transform functions do with their arguments."""

from operator import index
from typing import Any, SupportsIndex

from numpy import ndarray

from . import _core
from ._host import Array
from ._inputs import Integers, read_array, read_integers, run
from ._job import Job, Norm, Operation, job_along_axes, job_along_axis
from ._plan import Plan
from ._workers import default_workers, threads_for


def _finish(
    job: Job, x: Any, overwrite_x: bool, workers: int | None, plan: Plan | None, out: Any
) -> Array:
    if plan is None:
        return run(job, x, overwrite_x, threads_for(workers), out)
    if not isinstance(plan, Plan):
        raise NotImplementedError(f"a precomputed plan must be a gyrefft.Plan, not {plan!r}")
    if plan._job != job or plan._stages:
        raise ValueError(f"the arguments do not match {plan!r}")
    if workers is not None and threads_for(workers) != plan._threads:
        raise ValueError(f"workers is {workers}, which does not match {plan!r}")
    return run(plan._job, x, overwrite_x, plan._threads, out)


def _along_axis(
    operation: Operation,
    x: Any,
    n: SupportsIndex | None,
    axis: SupportsIndex,
    norm: Norm,
    overwrite_x: bool,
    workers: int | None,
    plan: Plan | None,
    out: Any,
) -> Array:
    if type(x) is not ndarray:
        x = read_array(x)
    n = None if n is None else index(n)
    axis = index(axis)
    job = job_along_axis(operation, x.dtype, x.shape, n, axis, norm)
    if job.native:
        job.native.remember(operation, _along_axis, n, axis, norm)
    return _finish(job, x, overwrite_x, workers, plan, out)


def _along_axes(
    operation: Operation,
    x: Any,
    s: Integers,
    axes: Integers,
    norm: Norm,
    overwrite_x: bool,
    workers: int | None,
    plan: Plan | None,
    out: Any,
) -> Array:
    if type(x) is not ndarray:
        x = read_array(x)
    axes = read_integers("axes", axes)
    s = read_integers("shape", s)
    job = job_along_axes(operation, x.dtype, x.shape, s, axes, norm)
    if job.native:
        job.native.remember(operation, _along_axes, s, axes, norm)
    return _finish(job, x, overwrite_x, workers, plan, out)


along_axis = _core.with_shortcut(_along_axis, default_workers.get)
along_axes = _core.with_shortcut(_along_axes, default_workers.get)
