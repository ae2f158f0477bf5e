"""The command that adds an extra to this very installation, whichever tool made it."""

import sys
from pathlib import Path

import msgspec

from srm_drill.core.errors import argument


class _Origin(msgspec.Struct):
    """direct_url.json, which an installer leaves unless the package came from an index."""

    url: str
    vcs_info: dict[str, str] = {}


def install_command(extra: str) -> str:
    from importlib.metadata import distributions

    wanted, home = f"srm-drill[{extra}]", Path(sys.prefix)
    installed = list(distributions(name="srm-drill"))

    def noted(name: str) -> str:
        return next(filter(None, (one.read_text(name) for one in installed)), "").strip()

    if (home / "uv-receipt.toml").exists():
        # uv installs a tool afresh, so it must be told where this one came from.
        if text := noted("direct_url.json"):
            origin = msgspec.json.decode(text, type=_Origin)
            vcs = origin.vcs_info.get("vcs")
            wanted += f" @ {vcs}+{origin.url}" if vcs else f" @ {origin.url}"
        return f'uv tool install "{wanted}"'
    if (home / "pipx_metadata.json").exists():
        return f'pipx runpip srm-drill install "{wanted}"'
    if noted("INSTALLER") == "uv":
        return f'uv pip install --python {argument(sys.executable)} "{wanted}"'
    return f'{argument(sys.executable)} -m pip install "{wanted}"'
