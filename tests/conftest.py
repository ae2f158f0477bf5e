import gc
import os
import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A background job may ignore these, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
# Without this, each command that a test starts would compile the whole package first.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The workers already fill the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_finish():
    """The oracles' libraries are large, and the collector would go through them again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def own_quiz_history(tmp_path_factory, monkeypatch):
    """No test may touch the real user's history."""
    monkeypatch.setenv("SRM_DRILL_HOME", str(tmp_path_factory.mktemp("home")))
