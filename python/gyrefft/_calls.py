"""What all transform functions do with their arguments."""

from operator import index
from typing import Any, SupportsIndex

from numpy import ndarray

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
    if plan._job != job:
        raise ValueError(f"the arguments do not match {plan!r}")
    return run(plan._job, x, overwrite_x, plan._threads, out)


def along_axis(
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
    job = job_along_axis(operation, x.dtype, x.shape, n, index(axis), norm)
    # Each Python call takes as long as a short transform, so the usual case makes no more.
    if workers is None and plan is None and out is None and job.native and type(x) is ndarray:
        if default_workers.get() == 1:
            return job.native.run(x, None, 1, overwrite_x)
    return _finish(job, x, overwrite_x, workers, plan, out)


def along_axes(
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
    job = job_along_axes(operation, x.dtype, x.shape, read_integers("shape", s), axes, norm)
    return _finish(job, x, overwrite_x, workers, plan, out)
