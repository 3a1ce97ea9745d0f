"""Makes Hypothesis draw the same examples on every run, and keep its files out of the tree."""

import tempfile

from hypothesis import HealthCheck, configuration, settings

home = tempfile.TemporaryDirectory()
configuration.set_hypothesis_home_dir(home.name)

fixed = {"database": None, "deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("seeded", derandomize=True, max_examples=40, **fixed)
settings.register_profile("brief", derandomize=True, max_examples=12, **fixed)
settings.register_profile("search", derandomize=False, max_examples=1000, **fixed)
settings.load_profile("seeded")


def pytest_unconfigure():
    home.cleanup()
