"""The C extension. Its callers check the arguments."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, final, overload

from numpy.typing import NDArray

_Function = TypeVar("_Function")
_Data: TypeAlias = NDArray[Any] | bytes | None
_Integers: TypeAlias = tuple[int, ...]
_Gpu: TypeAlias = tuple[int, int | None] | None

VERSION: str
MAX_DIMENSIONS: int
MAX_AXES: int
MAX_LENGTH: int
MAX_THREADS: int

@final
class Transform:
    def __init__(
        self,
        in_type_number: int,
        in_shape: tuple[int, ...],
        out_type_number: int,
        out_shape: tuple[int, ...],
        axes: tuple[int, ...],
        lengths: tuple[int, ...],
        inverse: bool,
        scaling: int,
        r2r_kind: int,
        orthogonal: bool,
        mirrors: bool,
        /,
    ) -> None: ...
    @overload
    def run(self, x: NDArray[Any], out: None, threads: int, overwrite_x: object, /) -> NDArray[Any]:
        """Converts `x` if it must."""

    @overload
    def run(
        self, x: NDArray[Any], out: object, threads: int, overwrite_x: object, /
    ) -> NDArray[Any] | None:
        """Does nothing and returns None unless Gyre can write `out` as it lies."""

    def remember(
        self, operation: object, function: object, lengths: object, axes: object, norm: object, /
    ) -> None:
        """Lets the shortcut of `function` use this for such arguments, which must be immutable."""

    def run_on_gpu(
        self,
        in_address: int,
        in_strides: tuple[int, ...],
        out_address: int,
        out_strides: tuple[int, ...],
        device: int,
        stream: int,
        /,
    ) -> None: ...
    def prepare(self, threads: int, measure: bool, /) -> None:
        """Plans now for packed arrays, unless they have too many dimensions for one plan."""

    def describe(self) -> str | None: ...

@final
class JobPlan:
    """Takes the named tuples of _records.py. Strides count elements, and none means packed."""

    @classmethod
    def of_frames(
        cls,
        purpose: int,
        frames: tuple[object, ...],
        channels: int,
        signal_strides: _Integers,
        spectrum_strides: _Integers,
        threads: int,
        gpu: _Gpu,
        /,
    ) -> JobPlan: ...
    @classmethod
    def of_convolution(
        cls, convolution: tuple[object, ...], threads: int, gpu: _Gpu, /
    ) -> JobPlan: ...
    @classmethod
    def of_chirp_z(
        cls,
        is_double: bool,
        is_complex: bool,
        channels: int,
        samples: int,
        bins: int,
        spiral: tuple[float, float, float, float],
        in_strides: _Integers,
        threads: int,
        gpu: _Gpu,
        /,
    ) -> JobPlan: ...
    @classmethod
    def of_stages(
        cls,
        problem: tuple[object, ...],
        dims: tuple[_Integers, ...],
        loops: tuple[_Integers, ...],
        in_factors: tuple[int, _Data],
        out_factors: tuple[int, _Data],
        gpu: _Gpu,
        /,
    ) -> JobPlan: ...
    def run(
        self, x: _Data, out: _Data, in_factors: _Data = None, out_factors: _Data = None, /
    ) -> None:
        """Uses nothing of the arrays but their addresses."""

    def run_on_gpu(
        self, stream: int, x: int, out: int, in_factors: int = 0, out_factors: int = 0, /
    ) -> None: ...
    def describe(self) -> str: ...
    def __sizeof__(self) -> int:
        """The bytes of its tables and its workspace."""

@final
class Convolver:
    def __new__(cls, convolution: tuple[object, ...], /) -> Convolver: ...
    def run(self, x: _Data, out: _Data, samples: int, /) -> None: ...
    def reset(self) -> None: ...

def fill_window(doubles: _Data, n: int, window: int, symmetric: bool, /) -> None: ...
def export_wisdom() -> str: ...
def import_wisdom(text: bytes, /) -> None: ...
def with_shortcut(function: _Function, default_workers: Callable[[], int], /) -> _Function:
    """Wraps a function of _calls.py, and bypasses it for remembered one-thread calls."""

def count_usable_cores() -> int: ...
def clear_cache() -> None: ...
def set_cache_limit(limit: int, /) -> None: ...
def allocate(device: int, size: int, /) -> int: ...
def release(device: int, address: int, /) -> None: ...
def copy(device: int, kind: int, to: int, source: int, size: int, stream: int, /) -> None:
    """Between the host and a GPU, after the stream's work; done on return."""

def wrap_stream(device: int, native: int, /) -> int: ...
def synchronize(stream: int, /) -> None: ...
