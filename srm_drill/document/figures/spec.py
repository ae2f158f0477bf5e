"""What an author writes under [figures.NAME]. docs/figures.md describes each key."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args, get_type_hints

from msgspec import Struct, field

from srm_drill.document.nodes import Shape, Stroke


class Holds(NamedTuple):
    """What a key's strings are: the string itself, and those in an array."""

    string: Literal["formula", "wording"]
    array: Literal["formula", "wording"]
    # Words that stand for themselves where a formula could stand.
    choices: tuple[str, ...] = ()


def _choice(*choices: str) -> Holds:
    return Holds("formula", "formula", choices)


_Item: TypeAlias = str | int | float
Data: TypeAlias = Annotated[_Item | tuple[_Item | tuple[_Item, ...], ...] | None, _choice()]
Flag: TypeAlias = Annotated[bool | str | None, _choice()]
Names: TypeAlias = Annotated[str | tuple[_Item, ...] | None, Holds("formula", "wording")]
NameLists: TypeAlias = Annotated[
    str | tuple[tuple[str, ...], ...] | None, Holds("formula", "wording")
]
Wording: TypeAlias = Annotated[str, Holds("wording", "wording")]
Lines: TypeAlias = Annotated[tuple[str, ...], Holds("wording", "wording")]
Place: TypeAlias = Literal["question", "solution", "both"]
Drawing: TypeAlias = Literal["plot", "tree", "partition", "dendrogram", "printout"]

_AT = "x y points"
# For each kind, the keys that it takes. It needs one key of each group before the bar.
_LAYER_KEYS = {
    "points": f"x,y,points | {_AT} labels numbered groups names shape circled circled-in",
    "line": f"y,points | {_AT} labels names stroke shape smooth",
    "segments": f"to-x,to-y | {_AT} labels stroke",
    "arrows": f"to-x,to-y,to | {_AT} labels stroke",
    "spikes": "y | x stroke",
    "bars": "y | x names horizontal places",
    "error-bars": "low high | x",
    "rule": "x,y | labels stroke",
    "rectangles": "x y to-x to-y | labels shaded",
    "text": f"labels y,points | {_AT}",
}
_LEAVES = "variables leaves classes labels places sign path query"
_FIGURE_KEYS = {
    "plot": "layers | x y top right equal-scale grid size",
    "tree": f"tree | {_LEAVES} levels conditions true-side yes-no boxed node-values",
    "partition": f"tree,rectangles | {_LEAVES} limits vertical layers size",
    "dendrogram": "merges | labels cut cut-in heights places y size",
    "printout": "estimates,values | rows columns places blank call header footer "
    "standard-errors statistics p-values test stars",
}


class Keys(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True, omit_defaults=True):
    def given(self) -> Iterator[tuple[str, Any]]:
        """Each key that is set, as TOML spells it, with its value."""
        defaults = (None,) * len(self.__struct_fields__) + self.__struct_defaults__
        for name, key, default in zip(
            self.__struct_fields__,
            self.__struct_encode_fields__,
            defaults[-len(self.__struct_fields__) :],
            strict=True,
        ):
            if (value := getattr(self, name)) != default:
                yield key, value

    def _check_keys(self, kind: str, rule: str, general: str) -> None:
        given = [key for key, _ in self.given()]
        allowed = f"{rule} {general}".replace(",", " ").split()
        for key in given:
            if key not in allowed:
                keys = ", ".join(sorted(set(allowed) - {"|"}))
                raise ValueError(f"the kind {kind} has no key `{key}`; its keys are {keys}")
        for group in rule.partition("|")[0].split():
            if not set(given) & set(group.split(",")):
                raise ValueError(f"the kind {kind} needs `{group.replace(',', '` or `')}`")


class AxisSpec(Keys, frozen=True):
    title: Wording = ""
    limits: Data = None
    ticks: Data = None
    labels: Names = None


class Layer(Keys, frozen=True):
    kind: Literal[
        "points",
        "line",
        "segments",
        "arrows",
        "spikes",
        "bars",
        "error-bars",
        "rule",
        "rectangles",
        "text",
    ]
    shown_in: Place = field(default="both", name="in")
    when: Flag = None
    name: Wording = ""
    second_axes: bool = False
    describe: bool = True
    x: Data = None
    y: Data = None
    points: Data = None
    to_x: Data = None
    to_y: Data = None
    to: Data = None
    low: Data = None
    high: Data = None
    labels: Names = None
    numbered: Flag = None
    groups: Data = None
    names: Names = None
    shape: Annotated[str | None, _choice(*get_args(Shape))] = None
    stroke: Annotated[str | None, _choice(*get_args(Stroke))] = None
    circled: Data = None
    circled_in: Place = "solution"
    smooth: Flag = None
    horizontal: bool = False
    shaded: Flag = None
    places: Data = None

    def __post_init__(self) -> None:
        general = "kind in when name second-axes describe"
        self._check_keys(self.kind, _LAYER_KEYS[self.kind], general)


class FigureSpec(Keys, frozen=True):
    kind: Literal[Drawing, "panels"]
    alt: Wording = ""
    shown_in: Place = field(default="question", name="in")
    when: Flag = None
    size: Annotated[str | None, _choice("small", "medium", "large")] = None
    # Plots.
    x: AxisSpec | None = None
    y: AxisSpec | None = None
    top: AxisSpec | None = None
    right: AxisSpec | None = None
    equal_scale: Flag = None
    grid: Flag = None
    layers: tuple[Layer, ...] = ()
    # Trees and partitions.
    tree: Data = None
    variables: Names = None
    levels: NameLists = None
    sign: Annotated[str | None, _choice("<", "<=", ">", ">=")] = None
    true_side: Annotated[str | None, _choice("left", "right")] = None
    conditions: Annotated[str | None, _choice("node", "branches")] = None
    yes_no: Flag = None
    boxed: Flag = None
    node_values: Data = None
    leaves: Annotated[str | None, _choice("numbers", "letters", "regions", "blank")] = None
    classes: Names = None
    labels: Names = None
    places: Data = None
    path: Data = None
    query: Data = None
    rectangles: Data = None
    limits: Data = None
    vertical: Data = None
    # Dendrograms.
    merges: Data = None
    cut: Data = None
    cut_in: Place = "both"
    heights: Flag = None
    # Printouts.
    call: Wording = ""
    header: Lines = ()
    footer: Lines = ()
    rows: Names = None
    columns: Names = None
    values: Data = None
    estimates: Data = None
    standard_errors: Data = None
    statistics: Data = None
    p_values: Data = None
    test: Annotated[str | None, _choice("t", "z")] = None
    stars: Flag = None
    blank: Data = None
    # Panels.
    of: Literal["plot", "tree", "partition", "dendrogram"] | None = None
    count: Data = None
    captions: Annotated[
        str | tuple[str, ...] | None, Holds("formula", "wording", ("letters", "roman"))
    ] = None

    def __post_init__(self) -> None:
        if self.kind != "panels":
            rule = _FIGURE_KEYS[self.kind]
        elif self.of is None:
            raise ValueError("the kind panels needs `of`, the kind of each panel")
        else:
            rule = f"count {_FIGURE_KEYS[self.of]} of captions"
        self._check_keys(self.of or self.kind, rule, "kind alt in when")
        if self.shown_in == "question":
            for key, _, _ in _strings(self):
                if is_solution_only(self, key):
                    raise ValueError(f'`{key}` shows only in the solution, so add in = "both"')


def attribute(key: str) -> str:
    return key.replace("-", "_")


@cache
def holds(table: type[Keys]) -> dict[str, Holds]:
    hints = get_type_hints(table, include_extras=True)
    return {
        name.replace("_", "-"): hint.__metadata__[0]
        for name, hint in hints.items()
        if hasattr(hint, "__metadata__")
    }


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, tuple):
        for item in value:
            yield from _leaves(item)
    elif isinstance(value, str):
        yield value


def _strings(table: Keys, prefix: str = "") -> Iterator[tuple[str, str, str]]:
    """The key of each string in the table, the string, and whether it is a formula or wording."""
    for key, value in table.given():
        if isinstance(value, AxisSpec):
            yield from _strings(value, f"{key}.")
        elif key == "layers":
            for number, layer in enumerate(value, 1):
                yield from _strings(layer, f"layers.{number}.")
        elif (held := holds(type(table)).get(key)) and value not in held.choices:
            role = held.array if isinstance(value, tuple) else held.string
            yield from ((prefix + key, text, role) for text in _leaves(value) if text.strip())


def is_solution_only(spec: FigureSpec, key: str) -> bool:
    """Whether what the key holds is kept from the question."""
    places = [spec.shown_in]
    if key.startswith("layers."):
        _, number, name = key.split(".")
        layer = spec.layers[int(number) - 1]
        places += [layer.shown_in, layer.circled_in if name == "circled" else "both"]
    return "solution" in (*places, spec.cut_in if key == "cut" else "") or key in ("path", "query")


def formulas(spec: FigureSpec) -> Iterator[tuple[str, str, bool]]:
    """Each formula, after its key, and whether only the solution shows it.

    In a spec of panels they may use the name `panel`.
    """
    for key, text, role in _strings(spec):
        if role == "formula":
            yield key, text, is_solution_only(spec, key)


def texts(spec: FigureSpec) -> Iterator[tuple[str, str]]:
    """Each piece of wording, after its key."""
    return ((key, text) for key, text, role in _strings(spec) if role == "wording")
