"""Whatever the bytes, a reader gives a result or a DrillError."""

import io
import zipfile
from contextlib import suppress

import pytest
import sample_files as files
from hypothesis import given, settings
from hypothesis import strategies as st

from srm_drill.class_files.answers import read_answers
from srm_drill.class_files.lms_gradebook import fill_gradebook
from srm_drill.class_files.roster import read_roster
from srm_drill.core.errors import DrillError
from srm_drill.core.files import decode_text
from srm_drill.record.student import Student

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

PARTS = ["1a", "1b", "2a"]
CLASS = files.make_class(2)
PEOPLE = {"K7QF2M": Student(CLASS[0].id, CLASS[0].name), "P3XW9D": Student(CLASS[1].id)}
RESPONSES = [(CLASS[0], "K7QF2M", {"1a": "tie", "1b": 0.25})] * 2
ROWS = [["sheet", "name", *PARTS], ["K7QF2M", "Ann Roe", "tie", 0.25, "B"]]
WORKBOOKS = [files.xlsx(ROWS), files.ods(ROWS), files.microsoft_forms(PARTS, RESPONSES)]
SAMPLES = [
    *WORKBOOKS,
    *(build(CLASS) for _, build in files.GRADEBOOKS.values()),
    *(build(PARTS, RESPONSES) for _, build in files.FORMS.values()),
    b"sheet: K7QF2M\nsaved: 2027-01-02T10:00:00Z\n1a: tie\n",
]
WORDS = [
    *("sheet", "Student", "ID", "Section", "name", "email", "Timestamp", "Start time"),
    *("First name", "Last name", "Username", "OrgDefinedId", "Points Possible", "Week 1 (7)"),
    *("1a", "1b", "2", "K7QF2M", "0004200", "Ann Roe", "a@b", "1/2/2027", "²", "0", "", "#"),
]
MARKS = [",", ",", ",", ";", "\t", "\n", "\n", "\r", '"', ": ", " "]
SOUP = st.lists(st.tuples(st.sampled_from(WORDS) | st.text(max_size=3), st.sampled_from(MARKS)))
EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 12),
        st.binary(max_size=3) | st.sampled_from([b"9" * 9, b"-1", b'"', b"\n", b",", b"<", b"e9"]),
    ),
    max_size=3,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def read_every_way(folder, data):
    path = files.write(folder, "file.zip", data)
    with suppress(DrillError):
        assert all(student.label for student in read_roster(path).students)
    with suppress(DrillError):
        submissions = read_answers([path], PARTS, PEOPLE).submissions
        assert submissions and submissions.keys() <= PEOPLE.keys()
        assert all(any(one.typed.values()) for one in submissions.values())
    with suppress(DrillError):
        assert fill_gradebook(path, [(PEOPLE["K7QF2M"], 1.0)], 2, "Week 1").data


def edited(data, edits):
    for share, length, inserted in edits:
        place = int(share * len(data))
        data = data[:place] + inserted + data[place + length :]
    return data


@quick
@given(SOUP)
def test_any_text(folder, soup):
    read_every_way(folder, "".join(word + mark for word, mark in soup))


@quick
@given(st.integers(0, len(SAMPLES) - 1), EDITS)
def test_damaged_files(folder, sample, edits):
    read_every_way(folder, edited(SAMPLES[sample], edits))


@quick
@given(st.integers(0, len(WORKBOOKS) - 1), st.integers(0, 20), EDITS)
def test_damage_inside_a_workbook(folder, sample, member, edits):
    with zipfile.ZipFile(io.BytesIO(WORKBOOKS[sample])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = list(parts)[member % len(parts)]
    read_every_way(folder, files.zipped(parts | {name: edited(parts[name], edits)}))


@quick
@given(
    st.text("1a: ,/\n½×−²⁄√≈ éñßÅ李Жم’\u00a0"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
)
def test_unicode_text_is_read_as_written(folder, text, encoding):
    assert decode_text(f"1a: {text}".encode(encoding), folder) == f"1a: {text}"
