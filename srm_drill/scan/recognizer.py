"""The text recognizer in RapidOCR's wheel (PaddleOCR's PP-OCRv6), held to numerals."""

from functools import cache
from importlib.metadata import distribution

import cv2
import numpy as np
import onnxruntime

from srm_drill.scan.pixels import Pixels

_MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
# In pixels of the line that the model is shown.
_HEIGHT, _WIDEST, _SIDE, _STEP = 48, 480, 10, 8
# Each sign, with the characters that the model calls it when it takes the line for words.
_SIGNS = {
    "": " ",
    "0": "0OoD〇",
    "1": "1lI|\\)(",
    "2": "2Zz",
    "3": "3",
    "4": "4",
    "5": "5Ss",
    "6": "6b",
    "7": "7",
    "8": "8",
    "9": "9q",
    ".": ".·．。",
    ",": ",，、",
    "-": "-−–—一",
    "/": "/",
    "%": "%",
}
_ALPHABET = list(_SIGNS)
_ONE, _SLASH, _POINT = map(_ALPHABET.index, "1/.")


@cache
def _model() -> tuple[onnxruntime.InferenceSession, list[list[int]]]:
    options = onnxruntime.SessionOptions()
    # Pages are read side by side, so each keeps to one core.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    session = onnxruntime.InferenceSession(
        str(distribution("rapidocr").locate_file(_MODEL)), options, ["CPUExecutionProvider"]
    )
    # Output 0 is the gap between characters, and the last is a space.
    characters = ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    outputs = [
        [at for at, c in enumerate(characters) if c and c in alike] for alike in _SIGNS.values()
    ]
    outputs[0].append(0)
    return session, outputs


class Look:
    """One look at a line of ink, stretched so much and with so many pixels above and below."""

    def __init__(self, ink: Pixels, stretch: float, margin: int) -> None:
        session, outputs = _model()
        height = _HEIGHT - 2 * margin
        width = int(np.clip(ink.shape[1] * height / ink.shape[0] * stretch, 4, _WIDEST))
        method = cv2.INTER_AREA if height < ink.shape[0] else cv2.INTER_LINEAR
        line = cv2.resize(ink, (width, height), interpolation=method)
        line = np.pad(line, ((margin, margin), (_SIDE, _SIDE + -(width + 2 * _SIDE) % _STEP)))
        planes = np.broadcast_to(1 - 2 * line, (1, 3, *line.shape)).astype(np.float32)
        chances = session.run(None, {"x": planes})[0][0]
        # For each step along the line, the chance of each sign. What is left is of other text.
        self._steps = steps = np.column_stack([chances[:, alike].sum(1) for alike in outputs])
        if _POINT in steps.argmax(1):
            # In a decimal, a slanted stroke is a 1.
            steps[:, _ONE] += steps[:, _SLASH]
            steps[:, _SLASH] = 0
        best = steps.argmax(1)
        starts = np.flatnonzero((np.diff(best, prepend=-1) != 0) & (best != 0))
        self.text = "".join(_ALPHABET[sign] for sign in best[starts])
        # Roughly where each character of the text stands in the ink.
        self.places: Pixels = ((starts + 0.5) * _STEP - _SIDE) * ink.shape[1] / width

    def chance(self, text: str) -> float:
        """Summed over every way to spread the text along the line: the CTC forward pass."""
        signs = np.zeros(2 * len(text) + 1, int)
        signs[1::2] = [_ALPHABET.index(sign) for sign in text]
        may_skip_gap = signs[2:] != signs[:-2]
        reached = np.zeros(len(signs))
        reached[0] = 1
        for step in self._steps:
            before = reached.copy()
            reached[1:] += before[:-1]
            reached[2:] += before[:-2] * may_skip_gap
            reached *= step[signs]
        return float(reached[-2:].sum())
