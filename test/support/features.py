import json
from urllib.request import urlopen

from std_msgs.msg import Float64

from emotion_decision import Life, load_scenario
from emotion_decision.memory import load_memory
from emotion_decision.nodes.messages import Decision
from support.commands import COMMAND

LIVELY = """
extends: home-roles
drives: {fear: {danger: 5}}
manners: [greet, wait, give]
others: {zoe: {learns: true}}
"""
BUILT_IN_ONLY = {"role": "host", "role_steps": 150, "social": "influence"}


def everything_at_once(graph, start, folder, learner, simulator):
    """Fear, mood, roles, opinions, a second learner, a namespace, a memory and the page."""
    learning = {"learner": learner, **({} if ":" in learner else BUILT_IN_ONLY)}
    scenario, memory = folder / "lively.yaml", folder / "memory.json"
    scenario.write_text(f"{LIVELY}learning: {json.dumps(learning)}")
    life = Life(load_scenario(scenario), compiled=False)
    life.live(100), life.save(memory)

    decisions = [
        graph.record(f"lab/{robot}behaviour", Decision.unpack)
        for robot in ("", "others/zoe/", "others/pip/")
    ]
    moods = graph.record("lab/emotions/mood", lambda message: message.data, Float64)
    options = ("--namespace", "lab", "--memory", memory, "--dashboard", 0, "--navigator", "avoider")
    sim = start(
        *COMMAND, "sim", scenario, "--simulator", simulator, "--headless", "--speed", 20, *options
    )
    graph.until(lambda: all(each and each[-1].time > 60 for each in decisions) and any(moods))
    graph.until(lambda: "Dashboard: " in sim.output)
    with urlopen(sim.output.split("Dashboard: ")[1].split()[0], timeout=60) as page:
        assert b"emotion_decision" in page.read()
    sim.press_ctrl_c()
    assert sim.wait() == 0
    assert "with 0 collisions" in sim.output
    assert decisions[2][-1].reason == "its role suggests it"
    assert load_memory(memory).age > 100
    assert load_memory(memory).society.keys() == {"pip", "rex", "zoe"}
