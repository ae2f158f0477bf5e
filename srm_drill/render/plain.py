"""Mathematics and phrases as one line of text, for alt text, terminals and plain fields."""

from functools import lru_cache

from srm_drill.document.nodes import Atom, Bracketed, Math, Over, Phrase, Root, Row, Script, Strong


def plain(phrase: Phrase) -> str:
    return "".join(
        item if isinstance(item, str) else item.text if isinstance(item, Strong) else math(item)
        for item in phrase
    )


@lru_cache(maxsize=8192)
def math(node: Math) -> str:
    match node:
        case Atom():
            return node.text
        case Row():
            return _row(node.items)
        case Over():
            top, bottom = _grouped(node.top), _grouped(node.bottom)
            return f"{top}/{bottom}"
        case Script():
            return _script(node)
        case Root():
            return f"√{_grouped(node.body)}"
        case Bracketed():
            return f"{node.pair[0]}{math(node.body)}{node.pair[1]}"


def _grouped(node: Math) -> str:
    return f"({math(node)})" if isinstance(node, Row | Over) else math(node)


def _script(node: Script) -> str:
    script = math(node.script).replace(" ", "")
    if node.raised and script == "2":
        return f"{_grouped(node.base)}²"
    script = f"({script})" if isinstance(node.script, Row | Over) else script
    return f"{_grouped(node.base)}{'^' if node.raised else '_'}{script}"


def _row(items: tuple[Math, ...]) -> str:
    text = " ".join([math(item) for item in items]).replace(" ,", ",")
    for name in ("ln", "max", "min"):
        text = text.replace(f"{name} (", f"{name}(")
    return f"−{text[2:]}" if text.startswith("− ") else text


def printable(text: str) -> str:
    """Users' text with control characters, which a terminal would obey, made visible."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else " " if c.isspace() else "?" for c in text)
