"""One Typst source to one tagged PDF.

Run as a script, it reads the source from standard input and writes the PDF to standard output.
It imports nothing of this package, so that it starts at once.
"""

import re
import sys
from functools import cache
from tempfile import TemporaryDirectory
from typing import cast

import typst

# The built-in fonts have these, so the system's, which are slow to list, are not needed.
SURELY_PRINTABLE = frozenset(map(chr, [10, *range(32, 127), *range(160, 384)])) | frozenset(
    "π−≈≤≥√∑⌊⌋⋯²“”‘’–—…\u2003αβγδεζηθικλμνξοπρστυφχψωΓΔΘΛΞΠΣΦΨΩ≠→∼∗∞∏′₀₁₂₃₄₅₆₇₈₉\u0302\u0303\u0304"
)

# Typst downloads any package that a source names, and has no switch to stop it. Only these two
# keywords load one. With a letter escaped they are the same words in text, but no longer code.
_LOADING = re.compile(r"(impor(?=t)|includ(?=e))(.)(?![A-Za-z0-9_-])")
# Text could be made code again by `eval`, which is also a member of `std`.
_NO_EVAL = "#let (eval, std) = (none, none);"


class CannotTypeset(Exception):
    pass


@cache
def _fonts(with_system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=with_system)


def compile_pdf(source: str) -> bytes:
    fonts = _fonts(not SURELY_PRINTABLE.issuperset(source))
    sealed = _NO_EVAL + _LOADING.sub(lambda word: f"{word[1]}\\u{{{ord(word[2]):x}}}", source)
    try:
        # An empty root, so that a template can read none of the user's files.
        with TemporaryDirectory() as root:
            # PDF/UA-1 also makes Typst refuse a character that no font has, in place of a box.
            compiler = typst.Compiler(
                sealed.encode(),
                root=root,
                font_paths=fonts,
                package_path=root,
                package_cache_path=root,
            )
            return cast(bytes, compiler.compile(pdf_standards=["ua-1"]))
    except typst.TypstError as error:
        loads = re.search(r"#(import|include|eval)\b", source)
        rule = " (a template cannot use Typst's import, include or eval)" if loads else ""
        raise CannotTypeset(error.message + rule) from error


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(compile_pdf(sys.stdin.buffer.read().decode()))
    except CannotTypeset as error:
        sys.stderr.buffer.write(str(error).encode())
        sys.exit(1)
