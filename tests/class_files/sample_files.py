"""Builders of the files that instructors bring, laid out as each system exports them."""

import csv
import io
import zipfile
from datetime import datetime, timedelta
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl


class Person(NamedTuple):
    first: str
    last: str
    id: str
    login: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.login}@example.edu"


_FIRST = ["Ann", "José", "Zoë", "Wei", "Priya", "Seán", "Mary Jo", "Olu", "Renée", "Tom"]
_LAST = ["Roe", "Núñez", "O'Neil", "Li", "van der Berg", "Müller", "Smith-Hall"]
_START = datetime(2027, 2, 16, 9, 0)


def make_class(size):
    """People with ids that start with zeros; the first 70 have distinct names."""
    return [
        Person(_FIRST[n % 10], _LAST[n % 7], f"{4200 + n:07d}", f"user{n}x") for n in range(size)
    ]


def delimited(rows, separator=",", encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx(rows, **other_tabs):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for name, tab_rows in other_tabs.items():
        tab = book.create_sheet(name)
        for row in tab_rows:
            tab.append(row)
    return saved(book)


def saved(book):
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def zipped(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return output.getvalue()


def ods_cell(value, repeated=1):
    repeat = f' table:number-columns-repeated="{repeated}"' if repeated > 1 else ""
    if value in (None, ""):
        return f"<table:table-cell{repeat}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return (
        f"<table:table-cell{repeat} office:value-type={kind}>"
        f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
    )


def ods_row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def ods(rows, more_xml=""):
    """As LibreOffice does, this pads the table to the edges of the grid with empty cells."""
    body = "".join(ods_row("".join(map(ods_cell, row)) + ods_cell(None, 16_000)) for row in rows)
    body += more_xml or ods_row(ods_cell(None, 16_384), 1_000_000)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    calc = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest {spaces}></manifest:manifest>",
            "content.xml": f'<?xml version="1.0" encoding="UTF-8"?><office:document-content '
            f'{spaces} xmlns:calcext="{calc}"><office:body><office:spreadsheet>'
            f'<table:table table:name="Sheet1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


# Each gradebook has an earlier assignment, "Homework 1", in which everyone has 7.5, and a column
# for the drill unless `title` is None. `cells` maps a person's index to what that column holds.


def canvas(people, title="Week 1", maximum=10, cells=None, separator=","):
    def number(value):
        return f"{value:.2f}".replace(".", "," if separator == ";" else ".")

    def row(start, drill, total):
        return [*start, *([drill] if title else []), total, total]

    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (4700)"]
    rows = [
        [*identity, *([f"{title} (4711)"] if title else []), "Current Score", "Final Score"],
        row(["", "", "", "", "", "Manual Posting"], "", ""),
        row(["    Points Possible", "", "", "", "", number(20)], number(maximum), "(read only)"),
    ]
    for n, p in enumerate(people):
        start = [f"{p.last}, {p.first}", 501 + n, p.id, p.login, "STAT 301", number(7.5)]
        rows.append(row(start, (cells or {}).get(n, ""), number(37.5)))
    rows.append(row(["Student, Test", 99999, "", "3f9c" * 10, "STAT 301", ""], "", ""))
    return delimited(rows, separator, "utf-8-sig" if separator == ";" else "utf-8")


def moodle_rows(people, title="Week 1", cells=None):
    header = ["First name", "Last name", "ID number", "Institution", "Department", "Email address"]
    items = ["Quiz: Homework 1 (Real)", *([f"Assignment: {title} (Real)"] if title else [])]
    rows = [[*header, *items, "Course total (Real)", "Last downloaded from this course"]]
    for n, p in enumerate(people):
        marks = ["7.50", *([(cells or {}).get(n, "-")] if title else []), "7.50"]
        rows.append([p.first, p.last, p.id, "", "", p.email, *marks, "1802768400"])
    return rows


def moodle(people, title="Week 1", maximum=None, cells=None):
    """Moodle's download does not give an item's maximum."""
    return delimited(moodle_rows(people, title, cells), lineterminator="\n")


def moodle_participants(people):
    rows = [[p.first, p.last, p.email, "Group A"] for p in people]
    header = ["First name", "Last name", "Email address", "Groups"]
    return delimited([header, *rows], encoding="utf-8-sig")


def blackboard(people, title="Week 1", maximum=10, cells=None, separator="\t"):
    """With tabs this is the .xls download, which is UTF-16 text."""
    header = ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
    header += [
        "Total [Total Pts: up to 30 Score] |123400",
        "Homework 1 [Total Pts: 20 Score] |123401",
    ]
    rows = [header + ([f"{title} [Total Pts: {maximum} Score] |123456"] if title else [])]
    preview = Person("Pat", "Lee_PreviewUser", "", "plee_previewuser")
    for n, p in enumerate([*people, preview]):
        row = [p.last, p.first, p.login, p.id, "2027-02-16 09:00:00", "Yes", "7.50", "7.50"]
        rows.append(row + ([(cells or {}).get(n, "")] if title else []))
    encoding = "utf-16" if separator == "\t" else "utf-8-sig"
    return delimited(rows, separator, encoding, quoting=csv.QUOTE_ALL)


def brightspace(people, title="Week 1", maximum=10, cells=None):
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
    header.append("Homework 1 Points Grade <Numeric MaxPoints:20 Weight:5 Category:Homework>")
    header += [f"{title} Points Grade <Numeric MaxPoints:{maximum}>"] if title else []
    rows = [[*header, "End-of-Line Indicator"]]
    for n, p in enumerate(people):
        drill = [(cells or {}).get(n, "")] if title else []
        rows.append([f"#{p.id}", f"#{p.login}", p.last, p.first, p.email, "7.5", *drill, "#"])
    return delimited(rows, encoding="utf-8-sig")


# Each serves as a roster too: the name of the download, and its builder.
GRADEBOOKS = {
    "canvas": ("Grades-STAT_301.csv", canvas),
    "moodle": ("STAT301 Grades-comma_separated.csv", moodle),
    "blackboard": ("gc_STAT301_fullgc.xls", blackboard),
    "brightspace": ("STAT 301_GradesExport.csv", brightspace),
}


# In the form exports, `responses` is a list of (person, sheet code, {part id: answer}), made a
# minute apart.


def _timed(responses):
    return [(_START + timedelta(minutes=n), *response) for n, response in enumerate(responses)]


def google_sheet(part_ids, responses):
    """The CSV download of a form's linked sheet."""
    rows = [["Timestamp", "Email Address", "Sheet code", *(f"{p}. Answer " for p in part_ids)]]
    for when, person, code, typed in _timed(responses):
        stamp = f"{when.month}/{when.day}/{when.year} {when.hour}:{when:%M:%S}"
        rows.append([stamp, person.email, code, *(typed.get(p, "") for p in part_ids)])
    return delimited(rows)


def google_zip(part_ids, responses):
    """The direct download of a quiz."""
    questions = ["Sheet code", *(f"{part}. Answer" for part in part_ids)]
    header = [q + extra for q in questions for extra in ("", " [Score]", " [Feedback]")]
    rows = [["Timestamp", "Username", "Total score", *header]]
    for when, person, code, typed in _timed(responses):
        answers = [code, *(typed.get(part, "") for part in part_ids)]
        cells = [cell for answer in answers for cell in (answer, "-- / 0", "")]
        rows.append([f"{when:%Y/%m/%d %I:%M:%S %p} GMT+5:30", person.email, "0.00 / 0", *cells])
    return zipped({"Week 1.csv": delimited(rows, quoting=csv.QUOTE_ALL)})


def microsoft_forms(part_ids, responses, anonymous=False):
    questions = ["Sheet code", *(f"{part}. Answer" for part in part_ids)]
    header = [extra + q for q in questions for extra in ("", "Points - ", "Feedback - ")]
    start = [
        "ID",
        "Start time",
        "Completion time",
        "Email",
        "Name",
        "Total points",
        "Quiz feedback",
    ]
    rows = [start + header]
    for n, (when, person, code, typed) in enumerate(_timed(responses), 1):
        who = ["anonymous", None] if anonymous else [person.email, person.name]
        answers = [code, *(typed.get(part) for part in part_ids)]
        cells = [cell for answer in answers for cell in (answer, 0, None)]
        rows.append([n, _START, when, *who, 0, None, *cells])
    return xlsx(rows)


FORMS = {
    "google-sheet": ("Week 1 (Responses).csv", google_sheet),
    "google-zip": ("Week 1.csv.zip", google_zip),
    "microsoft": ("Week 1(1-30).xlsx", microsoft_forms),
}


def filled_entry_table(blank, typed_by_code):
    """The bytes of answers.xlsx once {sheet code: {part id: answer}} has been typed in."""
    book = openpyxl.load_workbook(io.BytesIO(blank))
    header, *rows = book.active.rows
    for row in rows:
        typed = typed_by_code.get(row[0].value, {})
        for heading, cell in zip(header, row, strict=True):
            if heading.value in typed:
                cell.value = typed[heading.value]
    return saved(book)


def write(folder, name, data):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode("utf-8") if isinstance(data, str) else data)
    return path
