import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def gold():
    """The folder of gold corpora, which is not part of the repository."""
    folder = os.environ.get("NLPNOTES_GOLD")
    if not folder:
        pytest.skip("NLPNOTES_GOLD is not set; docs/benchmarks.md lists the gold corpora")
    return Path(folder)
