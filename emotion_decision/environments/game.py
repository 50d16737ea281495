"""What the three environments share: an arena, its spaces, and its episodes."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from emotion_decision.errors import InputError, suggestion
from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.options import Options, named_cells
from emotion_decision.mind.places import Places
from emotion_decision.rooms import compiling
from emotion_decision.rooms.arena import Arena, Seats, play
from emotion_decision.rooms.building import build_world, indices
from emotion_decision.rooms.minds import build_bearings, build_repertoire
from emotion_decision.rooms.state import Robots
from emotion_decision.scenario import MAIN_ROBOT, Scenario, load_scenario

Source = str | Path | Scenario

EPISODE_STEPS = 5000
MAX_COPIES = 100_000


def layout(scenario: Scenario) -> dict[str, slice]:
    """Return where each part lies in an observation."""
    drives, objects = len(scenario.drives), len(scenario.objects)
    sizes = {
        **dict.fromkeys(("drives", "motivation"), drives),
        **dict.fromkeys(("held", "beside", "known"), objects),
        "company": len(scenario.robots),
        "charge": 1,
        "room": len(scenario.rooms),
    }
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return {part: slice(end - size, end) for (part, size), end in ends}


class Game:
    def __init__(
        self, source: Source, steps: int, copies: int = 1, agents: Sequence[str] = (MAIN_ROBOT,)
    ) -> None:
        self.scenario = scenario = load_scenario(source)
        if steps < 1:
            raise InputError(f"steps: an episode cannot last {steps}")
        if not 1 <= copies <= MAX_COPIES:
            raise InputError(f"num_envs: {copies} is not from 1 to {MAX_COPIES:,}")
        for name in agents:
            if name not in scenario.robots:
                raise InputError(f"agents: no robot '{name}'; {suggestion(name, scenario.robots)}")
        if not agents or len(set(agents)) < len(agents):
            raise InputError("agents: name one or more robots, each once")
        for name in set(scenario.thinkers) - {*agents, MAIN_ROBOT}:
            raise InputError(
                f"'{name}' learns or plays a role, and an environment has only agents and scripts; "
                "make it an agent, or give it a conduct in place of those"
            )
        if scenario.learning.role:
            raise InputError("learning.role: biases our learners, and cannot reach your agent")
        self.layout = layout(scenario)
        self.action_names, self._first = _build_arena(scenario, copies, agents)
        self._arena, self._steps = deepcopy(self._first), steps
        self._bind()

    def observation_space(self) -> spaces.Box:
        high = np.ones(self.seats.observation.shape[1], np.float32)
        high[self.layout["drives"]] = np.finfo(np.float32).max
        return spaces.Box(np.zeros_like(high), high)

    def action_space(self) -> spaces.Discrete:
        return spaces.Discrete(len(self.action_names))

    def reset(self, rng: np.random.Generator) -> None:
        for array, first in zip(_changing(self._arena), _changing(self._first), strict=True):
            array[...] = first
        stream = np.random.default_rng(rng.integers(2**63))
        self._arena.world.rng.bit_generator.state = stream.bit_generator.state
        self._play()

    def step(self) -> bool:
        """Play the seats' actions, and tell whether the episode's time is up."""
        if self._arena.clock[0] == NONE:
            raise InputError("call reset before step")
        return bool(self._play() >= self._steps)

    def refuse(self, action: object) -> InputError:
        return InputError(f"action: {action} is not from 0 to {len(self.action_names) - 1}")

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_play": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    def _bind(self) -> None:
        self.seats = self._arena.seats
        variant = "arena" if compiling.can_compile() else None
        self._play = compiling.rounds(play, variant, 0, self._arena).__next__


def _changing(arena: Arena) -> list[Any]:
    seats = arena.seats
    return [
        *arena.world.robots,
        *arena.world.places,
        *seats.known,
        seats.last_visit,
        arena.clock,
        arena.world.rules.script.conduct,
    ]


def _build_arena(scenario: Scenario, copies: int, agents: Sequence[str]) -> tuple[list[str], Arena]:
    def stacked(array: Any, count: int) -> Any:
        return np.repeat(array[np.newaxis], count, axis=0)

    names, behaviours, action_of_cell = _actions(scenario)
    world, bearings = build_world(scenario, 0, agents), build_bearings(scenario)
    count, robot = copies * len(agents), indices(scenario.robots)
    seats = Seats(
        action=np.zeros(count, np.int64),
        observation=np.zeros((count, layout(scenario)["room"].stop), np.float32),
        mask=np.zeros((count, len(names)), np.int8),
        reward=np.zeros(count),
        wellbeing=np.zeros(count),
        known=Places(*(stacked(array, count) for array in bearings.known)),
        last_visit=stacked(bearings.last_visit, count),
    )
    return names, Arena(
        world._replace(robots=Robots(*(stacked(array, copies) for array in world.robots))),
        np.array([robot[name] for name in agents], np.int64),
        seats,
        build_repertoire(scenario)._replace(
            table=np.arange(len(robot), dtype=np.int64), room_cells=NONE
        ),
        Options.empty(len(scenario.objects), len(robot)),
        behaviours,
        action_of_cell,
        np.array([NONE, 0], np.int64),
    )


def _actions(scenario: Scenario) -> tuple[list[str], Any, Any]:
    """Return each action's name and behaviour, and each cell's action."""
    item, robot = indices(scenario.objects), indices(scenario.robots)
    cells = sorted(named_cells(list(scenario.objects), scenario.robots))
    actions = indices(dict.fromkeys(cell._replace(state="") for _, cell in cells))
    behaviours = [
        (action, robot[cell.robot], item.get(cell.object, NONE))
        if (action := ACTIONS.index(cell.action)) >= GREET
        else (action, item.get(cell.object, NONE), NONE)
        for cell in actions
    ]
    return (
        [" ".join(filter(None, (cell.action, cell.robot, cell.object))) for cell in actions],
        np.array(behaviours, np.int64),
        np.array([actions[cell._replace(state="")] for _, cell in cells], np.int64),
    )
