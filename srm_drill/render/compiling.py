"""One Typst source to one tagged PDF.

Run as a script, it reads the source from standard input and writes the PDF to standard output.
It imports nothing of this package, so that it starts at once.
"""

import os
import sys
from functools import cache
from tempfile import TemporaryDirectory
from typing import cast

import typst

# The built-in fonts have these, so the system's, which are slow to list, are not needed.
SURELY_PRINTABLE = frozenset(map(chr, [10, *range(32, 127), *range(160, 384)])) | frozenset(
    "π−≈≤≥√∑⌊⌋⋯²“”‘’–—…\u2003αβγδεζηθικλμνξοπρστυφχψωΓΔΘΛΞΠΣΦΨΩ≠→∼∗∞∏′₀₁₂₃₄₅₆₇₈₉\u0302\u0303\u0304"
)


class CannotTypeset(Exception):
    pass


@cache
def _fonts(with_system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=with_system)


def compile_pdf(source: str) -> bytes:
    fonts = _fonts(not SURELY_PRINTABLE.issuperset(source))
    try:
        # An empty root, so that a template can read none of the user's files.
        with TemporaryDirectory() as root:
            # PDF/UA-1 also makes Typst refuse a character that no font has, in place of a box.
            compiler = typst.Compiler(source.encode(), root=root, font_paths=fonts)
            return cast(bytes, compiler.compile(pdf_standards=["ua-1"]))
    except typst.TypstError as error:
        raise CannotTypeset(error.message) from error


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(compile_pdf(sys.stdin.buffer.read().decode()))
    except CannotTypeset as error:
        sys.stderr.buffer.write(str(error).encode())
        sys.exit(1)
    sys.stdout.flush()
    # Freeing a document piece by piece takes a tenth of the time of setting it.
    os._exit(0)
