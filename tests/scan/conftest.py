import pytest
from exam import Exam


@pytest.fixture
def exam(tmp_path):
    """Makes a drill with answer sheets, from the options of `make`."""
    return lambda *options, name="exam": Exam(tmp_path / name, *options)
