import json
import re
from pathlib import Path

import pytest

from emotion_decision.body.places import FloorPlan
from emotion_decision.scenario import SCENARIOS, load_scenario

ROOT = Path(__file__).parents[1]


def test_the_readme_example_can_be_simulated(write):
    (example,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    assert list(FloorPlan(load_scenario(write(example))).stands["balcony"]) == ["telescope"]


def test_every_scenario_key_is_in_the_manual():
    def keys(node):
        if isinstance(node, dict):
            yield from node.get("properties", {})
            for child in node.values():
                yield from keys(child)

    words = set(
        re.findall(
            r"\w+",
            "".join(
                (ROOT / f"docs/{page}.md").read_text()
                for page in ("scenarios", "temperament", "senses-and-acts")
            ),
        )
    )
    assert set(keys(json.loads(SCENARIOS.schema_file.read_text()))) <= words


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
)
def test_the_python_examples_run(example):
    pytest.importorskip("gymnasium")
    names = {}
    exec(example, names)
    assert {"life", "env", "lesson"} & set(names)
