"""The class's feedback as one PDF, to print on both sides and hand back."""

import gc
from io import BytesIO

from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

from srm_drill.export.feedback_paths import FEEDBACK
from srm_drill.export.job import Files

# The whole file is in memory until it is written, so a very large class gets volumes.
MOST_PAGES = 2500


class Pile:
    """Pages are copied, which is far quicker than setting them again but drops their tags."""

    def __init__(self, title: str) -> None:
        self._title = f"{title}: feedback to print"
        self._writer = PdfWriter()
        self._volumes = 0

    def add(self, data: bytes, bookmark: str) -> Files:
        """Start this PDF on a new sheet of paper. Yields the volume before it, if that is full."""
        reader = PdfReader(BytesIO(data))
        if 0 < len(self._writer.pages) > MOST_PAGES - len(reader.pages):
            yield self._volume(is_only=False)
            # A writer is full of cycles, and would otherwise outlive the next few volumes.
            gc.collect()
        writer, first = self._writer, len(self._writer.pages)
        for page in reader.pages:
            writer.add_page(page)
        if len(reader.pages) % 2:
            writer.add_blank_page()
        writer.add_outline_item(title=bookmark, page_number=first)
        writer.reset_translation(reader)
        reader.close()

    def finish(self) -> Files:
        if self._writer.pages:
            yield self._volume(is_only=not self._volumes)

    def _volume(self, is_only: bool) -> tuple[str, bytes]:
        writer, self._writer, output = self._writer, PdfWriter(), BytesIO()
        self._volumes += 1
        writer.pdf_header = "%PDF-1.7"
        writer.add_metadata({"/Title": self._title})
        writer.create_viewer_preferences()[NameObject("/Duplex")] = NameObject(
            "/DuplexFlipLongEdge"
        )
        writer.write(output)
        return f"{FEEDBACK}{'' if is_only else f'-{self._volumes}'}.pdf", output.getvalue()
