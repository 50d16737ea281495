"""Puts the page together as one file that loads nothing else."""

import base64
import hashlib
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

_SHARED = ("dom", "face", "plan", "chart", "panels")


def live_page() -> str:
    return _page("live", None)


def report_page(story: dict[str, Any]) -> str:
    return _page("replay", story)


def _page(kind: str, story: dict[str, Any] | None) -> str:
    def source(name: str) -> str:
        return (files(__package__) / "page" / name).read_text(encoding="utf-8")

    def digest(text: str) -> str:
        return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()

    script, style = "\n".join(source(f"{name}.js") for name in (*_SHARED, kind)), source("page.css")
    # Should a name ever be taken for markup, the browser still runs no script but ours.
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest(script)}'; "
        f"style-src 'sha256-{digest(style)}'; img-src data:; connect-src 'self'"
    )
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    template = environment.from_string(source("page.html.j2"))
    return template.render(script=script, style=style, policy=policy, story=story)
