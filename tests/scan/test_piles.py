"""Files of every kind, and pages that are bad, foreign, repeated, missing or nobody's."""

import io
import sys
import zipfile

import numpy as np
import paper
import pillow_heif
import pytest
from exam import CHOICES, parts, roster, said
from PIL import Image
from running import refusal, run, run_json

from srm_drill.core import limits

LONG = ("--style", "choice", "--problems", 55)


def is_all_right(sheet):
    return set(parts(sheet).values()) == {"right"}


def test_a_pdf_a_tiff_a_heic_and_a_zip_are_read_beside_typed_answers(exam):
    made = exam("--sheets", 6, *CHOICES)
    pages = [made.page(at).answer() for at in range(6)]
    small = [page.writer.page[::2, ::2] for page in pages]
    pdf = made.folder.parent / "pile.pdf"
    blank = np.ones((900, 700))
    paper.scanner_pdf([paper.encoded(one, "JPEG") for one in (small[0][::-1, ::-1], blank)], pdf)
    second = Image.fromarray(small[2] > 0.6)
    tiff = made.save(
        "pile.tif", paper.encoded(small[1], "TIFF", save_all=True, append_images=[second])
    )
    pillow_heif.register_heif_opener()
    heic = paper.encoded(small[3], "HEIF", enc_params={"preset": "ultrafast"})
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("photos/IMG_1.HEIC", heic)
        archive.writestr("__MACOSX/._IMG_1.HEIC", b"litter")
        archive.writestr("deep.png", deep_png(small[4]))
        typed = [f"{part}: {text}" for part, text in pages[5].key.items()]
        archive.writestr("typed.txt", "\n".join([f"sheet: {pages[5].sheet}", *typed]))
    graded = made.grade(pdf, tiff, made.save("all.zip", packed.getvalue()))
    assert list(map(is_all_right, graded["sheets"])) == [True] * 6
    assert graded["attention"] == ["Passed over as blank: (pile.pdf, page 2)."]


def deep_png(page):
    file = io.BytesIO()
    Image.fromarray(np.uint16(page * 65535)).save(file, "PNG")
    return file.getvalue()


def test_one_photo_may_show_two_pages_and_a_page_may_lose_its_corners(exam):
    made = exam("--sheets", 2, *CHOICES)
    first, second = (made.page(at).answer().writer.page for at in range(2))
    first[:330, -500:] = first[:150, :150] = first[-150:] = 1
    first[-330:, 200:500] = made.page(0).writer.page[-330:, 200:500]
    photo = paper.encoded(np.hstack([first, second])[::2, ::2], "JPEG")
    assert list(map(is_all_right, made.grade(made.save("two.jpg", photo))["sheets"])) == [True] * 2


def test_bad_foreign_repeated_and_missing_pages_are_named_and_stop_nothing(exam, tmp_path):
    made = exam("--roster", roster(tmp_path), *CHOICES)
    good = made.page(0).answer()
    files = {
        "a-empty.jpg": b"",
        "b-cut.jpg": paper.encoded(good.writer.page, "JPEG")[:9000],
        "c-damaged.pdf": b"%PDF-1.7 and no more",
        "d-cat.png": paper.encoded(made.random.random((300, 200))),
        "e-other.png": exam("--problems", 1, name="other").page().png(),
        "f-corner.png": paper.encoded(made.page(1).writer.page[:500, -700:]),
        "g-good.png": good.png(),
        "h-same.png": good.png(),
        "i-again.jpg": paper.scanned(good.writer.page, made.random),
    }
    graded = made.grade(*(made.save(name, data) for name, data in files.items()))
    assert list(map(is_all_right, graded["sheets"])) == [True]
    for words in (
        "a-empty.jpg is damaged",
        "b-cut.jpg is damaged",
        "c-damaged.pdf is damaged",
        "d-cat.png is not an answer sheet",
        "e-other.png is an answer sheet of another drill",
        "f-corner.png shows page 1",
        "h-same.png is a repeat of g-good.png",
        "i-again.jpg is a repeat of page 1 of Ann Roe",
        "missing for Bo Li",
    ):
        assert words in said(graded)


def test_a_missing_page_holds_its_student_until_it_comes(exam, tmp_path):
    made = exam("--roster", roster(tmp_path, 2), *LONG)
    scans = [made.save(f"{at}.png", made.page(at).answer({"55a": ""})) for at in range(4)]
    graded = made.grade(scans[3], scans[0], scans[2])
    assert "Page 2 of Ann Roe" in said(graded)
    assert [parts(sheet)["54a"] for sheet in graded["sheets"]] == ["unreadable", "right"]
    (ann,) = made.grade(scans[1])["sheets"]
    assert list(parts(ann).values()) == ["right"] * 54 + ["blank"]


def test_where_two_pictures_of_a_page_differ_the_answer_waits(exam, tmp_path):
    made = exam("--roster", roster(tmp_path, 1), *CHOICES)
    made.grade(made.save("first.png", made.page().answer()))
    graded = made.grade(made.save("second.png", made.page().answer({"2a": ""})))
    assert "they differ in 2a" in said(graded)
    assert list(parts(graded["sheets"][0]).values()) == ["right", "unreadable", *["right"] * 4]


def test_copies_of_a_version_go_to_the_ids_in_their_grids(exam):
    made = exam("--versions", 2, *CHOICES)
    wrong = {"1a": made.page().wrong("1a")}
    copies = [
        made.page().answer().sign("0042"),
        made.page().answer(wrong).sign("77"),
        made.page().answer({"2a": ""}),
        made.page().answer({"3a": ""}).sign("0042"),
    ]
    scans = [made.save(f"{at}.png", page) for at, page in enumerate(copies)]
    graded = made.grade(*scans)
    assert sorted(str(sheet["student"]) for sheet in graded["sheets"]) == [
        "0042",
        "77",
        "None",
        "None",
    ]
    asked = {crop[1].split(", ")[-1]: crop[0] for crop in made.to_review()[1][""] if crop[3]}
    made.grade(made.review({asked["2.png"]: "s5", asked["3.png"]: "0043"}))
    made.grade(*scans)
    sheets = run_json("regrade", made.folder)["sheets"]
    lost = {s["student"]: [p for p, v in parts(s).items() if v != "right"] for s in sheets}
    assert lost == {"0042": [], "77": ["1a"], "s5": ["2a"], "0043": ["3a"]}
    assert len(sheets) == 4


@pytest.mark.parametrize("kind", ["PNG", "PDF"])
def test_too_many_pixels_are_refused(exam, kind):
    made, file = exam(*CHOICES), io.BytesIO()
    Image.new("1", (9000, 8000), 1).save(file, kind)
    assert "64 million pixels" in refusal("grade", made.folder, made.save("huge", file.getvalue()))


def test_too_many_pages_are_refused(exam, monkeypatch):
    made = exam("--sheets", 3, *CHOICES)
    monkeypatch.setattr(limits, "SCAN_PAGES", 2)
    pdf = made.folder / "handouts" / "answer-sheets.pdf"
    assert "more pages than the limit of 2" in refusal("grade", made.folder, pdf)


@pytest.mark.parametrize(
    ("receipt", "installer", "command"),
    [
        ("pyvenv.cfg", "pip", '/env/python -m pip install "srm-drill[scan]"'),
        ("pyvenv.cfg", "uv", 'uv pip install --python /env/python "srm-drill[scan]"'),
        ("uv-receipt.toml", "uv", 'uv tool install "srm-drill[scan] @ file:///home/ann/drill"'),
        ("pipx_metadata.json", "pip", 'pipx runpip srm-drill install "srm-drill[scan]"'),
    ],
)
def test_without_the_extra_the_message_has_this_installations_command(
    exam, monkeypatch, receipt, installer, command
):
    made = exam("--problems", 1)
    notes = made.save("srm_drill-1.dist-info/INSTALLER", installer.encode()).parent
    (notes / "direct_url.json").write_text('{"url": "file:///home/ann/drill", "dir_info": {}}')
    monkeypatch.syspath_prepend(notes.parent)
    monkeypatch.setattr(sys, "prefix", str(made.save(receipt, b"").parent))
    monkeypatch.setattr(sys, "executable", "/env/python")
    monkeypatch.setitem(sys.modules, "zxingcpp", None)
    assert f"run: {command}\n" in refusal("grade", made.folder, made.save("page.png", b"\x89PNG"))


@pytest.mark.parametrize("size", [(1, 1), (2, 5000), (201, 3300)])
@pytest.mark.parametrize("shade", [0, 1])
def test_a_picture_of_any_shape_is_refused_by_name(exam, size, shade):
    made = exam("--problems", 1)
    picture = made.save("odd.png", paper.encoded(np.full(size, shade)))
    assert "odd.png" in refusal("grade", made.folder, picture)


def test_a_photo_is_named_if_the_drill_has_no_answer_sheets(tmp_path):
    run("make", tmp_path / "w", "--format", "json", *CHOICES)
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("photo.png", b"\x89PNG")
        archive.writestr("answers.txt", "1a: B")
    graded = run_json("grade", tmp_path / "w", tmp_path / "in.zip")
    assert parts(graded["sheets"][0], "typed")["1a"] == "B"
    assert "in.zip/photo.png is not a spreadsheet" in said(graded)
    assert "--format answer-sheet" in said(graded)
