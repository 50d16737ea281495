"""Follows a tutorial as its reader would, but with less patience."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

from support.commands import COMMAND, eventually, run

ROOT = Path(__file__).parents[2]
_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def follow(name, folder, start, shorter, *extra):
    """Write its files and run its commands. Return their output.

    `shorter` replaces options' values, and `extra` is added to each simulation that ends.
    """
    (folder / "examples").symlink_to(ROOT / "examples")
    said, robot = "", None
    for kind, text in _BLOCK.findall((ROOT / f"docs/tutorials/{name}.md").read_text()):
        if kind in ("yaml", "python"):
            (folder / text.partition("\n")[0].removeprefix("# ")).write_text(text)
        for line in text.replace("\\\n", "").splitlines() if kind == "bash" else ():
            program, *words = shlex.split(line, comments=True)
            assert program == "emotion-decision"
            words = [shorter.get(option, word) for option, word in pairwise(["", *words])]
            if "--bare" in words:
                robot = start(*COMMAND, *words, cwd=folder)
                _until_it_says(robot, "Imitating")
            elif words[0] == "robot":
                _until_it_says(nodes := start(*COMMAND, *words, cwd=folder), "wellbeing")
                for each in (nodes, robot):
                    each.press_ctrl_c()
                    assert each.wait() == 0
            else:
                done = run(*words, *extra * (words[0] == "sim"), cwd=folder)
                assert done.returncode == ("# finds faults" in line), done.stdout + done.stderr
                said += done.stdout
    return said


def _until_it_says(process, words):
    eventually(lambda: words in process.output, patience=150)
