"""What a browser page holds, read without a browser."""

import json
import re
import zlib
from base64 import b64decode


def page_data(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', path.read_text("utf-8"))[1])


def quiz_versions(folder):
    """Every version of every problem in a drill's quiz, unpacked."""
    packs = (pack for one in page_data(folder / "quiz.html")["problems"] for pack in one["packs"])
    return [version for pack in packs for version in json.loads(zlib.decompress(b64decode(pack)))]
