"""The exception for an argument that librosa answers with its ParameterError."""

import functools
import sys


@functools.cache
def _also_value_error(base: type) -> type[ValueError]:
    # A pickle could not find this class by its name.
    methods = {"__reduce__": lambda self: (parameter_error, self.args)}
    return type("ParameterError", (ValueError, base), methods)


def parameter_error(message: str) -> ValueError:
    """A ValueError. A program that has imported librosa can also catch it as librosa's."""
    base = getattr(sys.modules.get("librosa"), "ParameterError", None)
    return (_also_value_error(base) if base else ValueError)(message)
