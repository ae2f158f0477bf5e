"""A record that someone has altered, with its checksum made good again."""

import copy
import json
import re
from hashlib import sha256

import pytest
from click.testing import CliRunner
from running import pdf_pages, refusal, run, run_process

from srm_drill.cli.main import main
from srm_drill.core.errors import DrillError
from srm_drill.export.pdf import DOCUMENTS, source
from srm_drill.record.storage import load_record
from srm_drill.render.typesetter import typst_layout

BREAKOUT = '"]<zq>#panic()../'
TYPST_STRING = re.compile(r'"(?:\\.|[^"\\])*"')


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    (folder / "class.csv").write_text("name,id\nAnn Roe,1\nBo Diaz,2", encoding="utf-8")
    options = ("--type", "weighted-vote,statements", "--problems", 2, "--seed", 1, "--versions", 1)
    run("make", folder, *options, "--roster", folder / "class.csv", "--format", "html")
    run("add", folder, "--quiz", 1)
    return json.loads((folder / "drill.json").read_bytes())


def received(folder, record, path, value):
    record = copy.deepcopy(record)
    holder = record["drill"]
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    body = json.dumps(record["drill"], separators=(",", ":"), ensure_ascii=False)
    record["sha256"] = sha256(body.encode()).hexdigest()
    folder.mkdir(exist_ok=True)
    (folder / "drill.json").write_text(json.dumps(record), encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("sheets", 0, "code"), "../../mine", "is not a sheet code"),
        (("sheets", 0, "code"), "K7QF2M\n", "is not a sheet code"),
        (("sheets", 1, "batch"), -1, "out of order"),
        (("sheets", 1, "version"), "../B", "not the version"),
        (("sheets", 1, "problems"), [], "not the version"),
        (("sheets",), [], "0 sheets"),
        (("slots",), [], "0 problems"),
        (("slots", 0, "parts", 0, "id"), "1a*#panic()", "misnumbered"),
        (("slots", 1, "number"), 1, "misnumbered"),
        (("slots", 0, "marks"), "1e999999999", "not a number of marks"),
        (("id",), "../../x", "not a drill's id"),
        (("seed",), "-1", "not a seed"),
        (("paper",), "a4; } </style>", "paper"),
        (("formats",), ["../cli/main"], "no format"),
        (("templates",), {"../key.typ.j2": ""}, "not a template's name"),
        (("quiz",), [[]], "quiz does not match"),
        (("versions",), 99, "99 versions"),
    ],
)
def test_it_is_refused_and_nothing_is_written(record, tmp_path, path, value, cause):
    folder = received(tmp_path / "received", record, path, value)
    assert cause in refusal("export", folder)
    assert {file.name for file in tmp_path.rglob("*")} == {"received", "drill.json", ".lock"}


def leaves(data, path=()):
    """The path of each value, taking only the first of a list or of a long table."""
    if isinstance(data, dict):
        for name in list(data)[: 1 if len(data) > 20 else None]:
            yield from leaves(data[name], (*path, name))
    elif isinstance(data, list) and data:
        yield from leaves(data[0], (*path, 0))
    else:
        yield path, data


def test_no_altered_value_gives_a_traceback_or_becomes_code(record, tmp_path):
    record = copy.deepcopy(record)
    del record["drill"]["sheets"][1]
    written = 0
    for path, value in leaves(record["drill"]):
        folder = received(tmp_path, record, path, BREAKOUT if isinstance(value, str) else 99)
        command = ["export", str(folder), "--format", "quiz,json,moodle"]
        if CliRunner().invoke(main, command, catch_exceptions=False).exit_code:
            continue
        written += 1
        assert b"<zq>" not in (folder / "quiz.html").read_bytes(), path
        drill = load_record(folder)
        for document in DOCUMENTS:
            try:
                text = source(typst_layout(drill.templates), document, drill, drill.sheets, {})
            except DrillError:
                continue
            assert "#panic" not in TYPST_STRING.sub("", text), path
    assert written > 20


@pytest.mark.parametrize(
    "loading",
    [
        '#import "@local/extra:1.0.0": word\n#word',
        '#{ include "@" + "local/extra:1.0.0" }',
        '#eval("inc" + "lude \\"@local/extra:1.0.0\\"")',
        '#dictionary(std).at("eval")("inc" + "lude \\"@local/extra:1.0.0\\"")',
    ],
)
def test_a_template_cannot_load_a_typst_package(loading, tmp_path):
    package = tmp_path / "typst" / "packages" / "local" / "extra" / "1.0.0"
    package.mkdir(parents=True)
    manifest = '[package]\nname = "extra"\nversion = "1.0.0"\nentrypoint = "lib.typ"'
    (package / "typst.toml").write_text(manifest, encoding="utf-8")
    (package / "lib.typ").write_text('#let word = "private"\n#word', encoding="utf-8")
    (tmp_path / "key.typ.j2").write_text(f'#set document(title: "t")\n{loading}', encoding="utf-8")
    options = ("--type", "statements", "--problems", 1, "--templates", tmp_path)
    done = run_process("make", tmp_path / "d", *options, env={"XDG_DATA_HOME": str(tmp_path)})
    assert "cannot be typeset" in done.stderr
    # Typst would say this if it had gone looking, as it does before a download.
    assert "package not found" not in done.stderr


def test_the_words_import_and_include_still_print(tmp_path):
    template = '#set document(title: "t")\nDo include units. #{{ title | string }}'
    (tmp_path / "key.typ.j2").write_text(template, encoding="utf-8")
    options = ("--problems", 1, "--templates", tmp_path, "--title", '#import "tariffs"')
    run("make", tmp_path / "d", *options)
    assert pdf_pages(tmp_path / "d/keys/key.pdf") == ['Do include units. #import "tariffs"']
