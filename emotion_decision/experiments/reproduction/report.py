"""The report: one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from emotion_decision.experiments.reproduction import afraid, alone, company
from emotion_decision.experiments.reproduction.findings import Section
from emotion_decision.experiments.reproduction.trials import FAILING, Lives, Trial

_CHAPTERS = (alone, company, afraid)
_MARK = '<meta name="generator" content="emotion_decision reproduce">'

TRIALS = list(dict.fromkeys(trial for chapter in _CHAPTERS for trial in chapter.TRIALS))


def sections(results: Mapping[Trial, Lives]) -> list[Section]:
    return [section for chapter in _CHAPTERS for section in chapter.sections(results)]


def page(written: Sequence[Section], seeds: int) -> str:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    jinja.filters["number"] = lambda value: f"{round(value, 2 if abs(value) < 100 else 0):g}"
    template = jinja.from_string((files(__package__) / "report.html.j2").read_text("utf-8"))
    return template.render(sections=written, seeds=seeds, failing=FAILING, mark=_MARK)


def can_replace(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(500)
    return not start or _MARK.encode() in start
