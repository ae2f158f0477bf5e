import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A background job may ignore these, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def own_quiz_history(tmp_path_factory, monkeypatch):
    """No test may touch the real user's history."""
    monkeypatch.setenv("SRM_DRILL_HOME", str(tmp_path_factory.mktemp("home")))
