"""Averaged spectra, convolutions and chirp-z transforms as in `scipy.signal`."""

from ._chirp_z import czt, zoom_fft
from ._convolution import fftconvolve, oaconvolve
from ._welch import periodogram, welch

__all__ = ["czt", "fftconvolve", "oaconvolve", "periodogram", "welch", "zoom_fft"]
