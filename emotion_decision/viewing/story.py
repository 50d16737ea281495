"""What a report shows, and the two sources of it that need no ROS: a memory and a training run."""

from dataclasses import dataclass, field
from itertools import compress
from typing import Any

from emotion_decision.body.geometry import Pose
from emotion_decision.body.places import build_place
from emotion_decision.body.steps import Sight, Step
from emotion_decision.errors import InputError
from emotion_decision.experiments.life import Life
from emotion_decision.memory import Memory
from emotion_decision.memory.tables import NO_MOTIVATION
from emotion_decision.mind.appraisal import passing_emotions, wellbeing
from emotion_decision.mind.feelings import mood
from emotion_decision.mind.motivation import dominant_motivation, intensity
from emotion_decision.rooms.naming import in_words
from emotion_decision.scenario import Fear, Scenario
from emotion_decision.viewing import parts
from emotion_decision.viewing.explaining import explain

MOST_FRAMES = 2000
MOST_BELIEF_FRAMES = 100
_RADIUS = 0.2


@dataclass
class Story:
    title: str
    layout: parts.Part | None = None
    frames: list[dict[str, Any]] = field(default_factory=list)  # each has only what has changed
    history: list[list[Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def layout_of(scenario: Scenario) -> parts.Part:
    try:
        return parts.layout(scenario, build_place(scenario), _RADIUS)
    except InputError:  # it is only a graph
        return parts.layout(scenario, None, _RADIUS)


def of_a_memory(memory: Memory, scenario: Scenario | None) -> Story:
    """A memory keeps no history, so this is a single moment."""
    story = Story(f"{memory.scenario}, after {memory.age:,} steps")
    if scenario:
        story.layout = layout_of(scenario)
    story.frames = [{"beliefs": parts.beliefs_of(memory, scenario.fear if scenario else Fear())}]
    return story


def of_a_life(life: Life, steps: int) -> Story:
    scenario, count = life.scenario, min(steps, MOST_FRAMES)
    title = f"{scenario.name}, {steps:,} steps in rooms with seed {life.seed}"
    story = Story(title, layout_of(scenario))
    between_beliefs, first = -(-count // MOST_BELIEF_FRAMES), life.clock
    for index in range(1, count + 1):
        life.live(first + steps * index // count - life.clock - 1)
        story.frames.append(frame := _next_step(life))
        story.history.append(parts.point_in_time(frame["emotions"]))
        if (count - index) % between_beliefs == 0:
            frame["beliefs"] = parts.beliefs_of(life.memory(), scenario.fear)
    return story


def _next_step(life: Life) -> dict[str, Any]:
    """Live one step. Show the levels that it was chosen on, and the change that it brought."""
    scenario, robots, own, motives = (
        life.scenario,
        life.world.robots,
        life.own.robot,
        life.mind.motives,
    )
    rooms, time = list(scenario.rooms), life.clock * scenario.step_seconds
    centres = [complex(*scenario.rooms[rooms[room]].at) for room in robots.room]
    here, level = robots.room[own], robots.level[own].copy()
    beside, company = life.world.places.found[here].copy(), list(robots.company[own])
    sight = Sight({}, dict.fromkeys(compress(scenario.robots, company)))
    held, pose = list(compress(scenario.objects, robots.held[own])), Pose(centres[own], 0.0)
    percept = parts.percept(time, rooms[here], pose, float(robots.charge[own]), sight, held)
    around = [
        [name, parts.xy(centres[index] + 0.6 * 1j**index), 0.0]
        for index, name in enumerate(scenario.others)
    ]

    life.live(1)
    felt = float(wellbeing(motives, level))
    change = float(wellbeing(motives, robots.level[own])) - felt
    emotions = {
        **passing_emotions(motives, level, change),
        **({"mood": float(mood(life.mind.feelings))} if scenario.temperament.mood else {}),
    }
    states = {
        name: (float(level[row]), float(intensity(motives, level, row, beside, any(company))))
        for row, name in enumerate(scenario.drives)
    }
    dominant = dominant_motivation(motives, level, beside, any(company))
    choice = life.own.choice
    action, target, item = in_words(scenario, choice.behaviour)
    step = Step(action, rooms[choice.room], target, item)
    return {
        "percept": percept,
        "world": {"robots": around},
        "drives": parts.drives([*scenario.drives, NO_MOTIVATION][dominant], states),
        "emotions": parts.emotions(time, felt, emotions, scenario.safe_zone),
        "behaviour": parts.behaviour(step, explain(scenario, life.mind, choice, level)),
    }
