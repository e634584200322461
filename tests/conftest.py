import errno
import os

import pytest
from hypothesis import HealthCheck, settings

for variable in "BYTEPAIR_LEVEL", "BYTEPAIR_THREADS":  # a developer may have them set
    os.environ.pop(variable, None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def no_locks(monkeypatch):
    """A POSIX file system that has none."""

    def refuse(*_):
        raise OSError(errno.ENOLCK, "no locks")

    monkeypatch.setattr("fcntl.fcntl", refuse)
    monkeypatch.setattr("fcntl.flock", refuse)
