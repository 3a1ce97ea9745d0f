"""The functions of `scipy.fft`, computed by Gyre.

Call them as you would SciPy's, or pass this module to `scipy.fft.set_backend`. `gyrefft.signal`
has spectra and convolutions as in `scipy.signal`, and `gyrefft.audio` spectrograms as in librosa.
`gyrefft.numpy_fft` has the functions of `numpy.fft`.
"""

from numpy.fft import fftshift, ifftshift

from . import _backend, _core

# Not in __all__, where `signal` would hide the standard library's from `import *`.
from . import audio as audio
from . import numpy_fft as numpy_fft
from . import signal as signal
from ._convolver import Convolver
from ._cuda_arrays import DeviceArray
from ._fourier import (
    fft,
    fft2,
    fftn,
    hfft,
    hfft2,
    hfftn,
    ifft,
    ifft2,
    ifftn,
    ihfft,
    ihfft2,
    ihfftn,
    irfft,
    irfft2,
    irfftn,
    rfft,
    rfft2,
    rfftn,
)
from ._helpers import (
    clear_cache,
    export_wisdom,
    fftfreq,
    import_wisdom,
    next_fast_len,
    prev_fast_len,
    rfftfreq,
    set_cache_limit,
)
from ._numpy_patch import patch_numpy
from ._plan import Plan
from ._trigonometric import dct, dctn, dst, dstn, idct, idctn, idst, idstn
from ._workers import get_workers, set_workers

__all__ = [
    "Convolver",
    "DeviceArray",
    "Plan",
    "clear_cache",
    "dct",
    "dctn",
    "dst",
    "dstn",
    "export_wisdom",
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "get_workers",
    "hfft",
    "hfft2",
    "hfftn",
    "idct",
    "idctn",
    "idst",
    "idstn",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "ihfft2",
    "ihfftn",
    "import_wisdom",
    "irfft",
    "irfft2",
    "irfftn",
    "next_fast_len",
    "patch_numpy",
    "prev_fast_len",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
    "set_cache_limit",
    "set_workers",
]
__version__ = _core.VERSION
__ua_domain__ = _backend.DOMAIN
__ua_function__ = _backend.call
