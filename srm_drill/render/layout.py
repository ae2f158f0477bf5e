"""Loading the Jinja templates that lay out each format."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import BytecodeCache, FunctionLoader, StrictUndefined, TemplateError, select_autoescape
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment

from srm_drill.core.errors import DrillError, suggestion
from srm_drill.core.files import decode_text, read_input

_BUILT_IN = files("srm_drill.templates")


def is_replaceable(name: str) -> bool:
    """The scripts that read and mark answers must match the data that this release gives them.

    The page of a term belongs to no one drill.
    """
    if name.startswith("term."):
        return False
    return not (name.endswith(".js") and name.startswith(("reading", "quiz", "course")))


def built_in_templates() -> dict[str, bytes]:
    return {
        entry.name: entry.read_bytes()
        for entry in _BUILT_IN.iterdir()
        if entry.name.endswith((".j2", ".css", ".js")) and is_replaceable(entry.name)
    }


def read_templates(folder: Path) -> dict[str, str]:
    """An instructor's own templates, which replace the built-in ones of the same name."""
    if not folder.is_dir():
        raise DrillError(f"{folder} is not a folder of templates.")
    known = built_in_templates()
    own = {}
    for path in sorted(folder.iterdir()):
        if path.name in known or not is_replaceable(path.name):
            own[path.name] = decode_text(read_input(path), path)
        elif path.suffix == ".j2":
            raise DrillError(f"{path} replaces no built-in template.{suggestion(path.name, known)}")
    if not own:
        raise DrillError(f"{folder} holds no templates. `srm-drill bank init` copies them.")
    return own


class _Compiled(BytecodeCache):
    """Each template is compiled once in a process, however many layouts use it."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()


class Layout:
    """Templates by name. Those named *.html.j2 and *.xml.j2 escape what is put into them."""

    def __init__(self, own: Mapping[str, str], **filters: Any) -> None:
        def source(name: str) -> str | None:
            if name in own and is_replaceable(name):
                return own[name]
            built_in = _BUILT_IN / Path(name).name
            return built_in.read_text(encoding="utf-8") if built_in.is_file() else None

        # A record may carry templates and come from someone else, so they run in a sandbox.
        self._environment = SandboxedEnvironment(
            loader=FunctionLoader(source),
            bytecode_cache=_COMPILED,
            autoescape=select_autoescape(["html.j2", "xml.j2"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            # Typst and CSS both write "{#".
            comment_start_string="{##",
            comment_end_string="##}",
        )
        self._environment.filters.update(filters)

    def render(self, name: str, /, **context: Any) -> str:
        try:
            return self._environment.get_template(name).render(context)
        except (TemplateError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            line = f", line {error.lineno}" if hasattr(error, "lineno") else ""
            source = getattr(error, "name", None) or name
            raise DrillError(f"The template {source}{line} has a fault: {error}.") from error
