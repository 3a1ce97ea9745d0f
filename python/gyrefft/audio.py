"""Spectrograms as in librosa, each computed in one pass over the signal."""

from ._mel import melspectrogram
from ._short_time import istft, stft

__all__ = ["istft", "melspectrogram", "stft"]
