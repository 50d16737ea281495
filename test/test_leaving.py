"""What a command prints and returns does not depend on how its processes leave the ROS graph."""

from support import needs

needs.ros()

import json
import os

import pytest
from std_msgs.msg import Float64
from support.commands import COMMAND, alive, eventually, run

from emotion_decision.memory import load_memory

SIM = ("sim", "--simulator", "planar", "--untrained")
SHORT = (*SIM, "--speed", "max", "--duration", 20)
FATES = {"crash": "os.kill(os.getpid(), signal.SIGSEGV)", "hang": "time.sleep(600)"}


def sabotaged(write, target, fate):
    """Return an environment in which every process meets that fate when it calls `target`."""
    module, _, name = target.partition(":")
    lines = [
        f"import os, resource, signal, time, {module}",
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
        f"{module}.{name} = lambda *_: {FATES[fate]}",
    ]
    folder = write("\n".join(lines), "sitecustomize.py").parent
    paths = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}


@pytest.mark.parametrize("fate", FATES)
def test_a_simulation_keeps_its_summary(write, tmp_path, fate):
    memory = tmp_path / "memory.json"
    done = run(*SHORT, "--memory", memory, env=sabotaged(write, "rclpy:shutdown", fate))
    assert done.returncode == 0, done.stderr
    assert "20 s in" in done.stdout
    assert load_memory(memory).scenario == "home"


def test_a_crash_before_the_memory_is_saved_fails_the_run(write):
    saving = "emotion_decision.nodes.behaviour:BehaviourNode.close"
    done = run(*SHORT, env=sabotaged(write, saving, "crash"))
    assert done.returncode == 1
    assert "was killed by SIGSEGV" in done.stderr


def test_the_doctor_keeps_its_findings(write):
    env = sabotaged(write, "rclpy:shutdown", "crash")
    done = run("doctor", "--profile", "generic", "--seconds", 0.5, "--json", env=env)
    assert (done.returncode, json.loads(done.stdout)["ready"]) == (1, False)


def test_mark_keeps_its_reason_to_refuse(write):
    scenario, env = write("extends: flat\n"), sabotaged(write, "rclpy:shutdown", "crash")
    done = run("mark", scenario, "room", "den", "--profile", "generic", env=env)
    assert done.returncode == 1
    assert "the robot's pose is unknown, as no usable odom came" in done.stderr
    assert scenario.read_text() == "extends: flat\n"


def test_a_killed_doctor_leaves_no_listener(start):
    doctor = start(*COMMAND, "doctor", "--profile", "generic", "--seconds", 600)
    eventually(lambda: any(fork.num_threads() > 3 for fork in doctor.forks()))
    listeners = doctor.forks()
    doctor.popen.kill()
    eventually(lambda: not alive(listeners))
    assert "Traceback" not in doctor.output


def test_a_run_outlives_its_view(graph, start):
    wellbeing = graph.record("wellbeing", kind=Float64)
    sim = start(*COMMAND, *SIM)
    graph.until(lambda: wellbeing)
    sim.forks()[0].kill()
    eventually(lambda: "going on without the view" in sim.output)
    wellbeing.clear()
    graph.until(lambda: len(wellbeing) > 1)
    sim.press_ctrl_c()
    assert sim.wait() == 0
    assert sim.output.count("without the view") == 1
