"""The seeker's Q-learning, with the source's states and rates."""

from typing import NamedTuple

import numpy as np

from emotion_decision.body.geometry import Point
from emotion_decision.body.learned import seeker
from emotion_decision.body.learned.seeker import LEVELS, MOVES, SIDES, STATES_A_SIDE
from emotion_decision.body.ways import NEARLY_THERE
from emotion_decision.mind.kernel import Floats
from emotion_decision.mind.thesis.learning import updated_value
from emotion_decision.rooms.building import random_stream
from emotion_decision.simulation import rig
from emotion_decision.simulation.schooling.course import Course, errands

ITERATIONS = 60_000
DISCOUNT, FIRST_RATE, LAST_RATE = 0.95, 0.9, 0.02
FIRST_EXPLORATION, LAST_EXPLORATION = 0.5, 0.05
MOVE_SECONDS, MOST_MOVES = 0.4, 150
GAPS = (1.4, 1.6)
"""Some woods are denser than usual, so that it meets the rarer states."""

STRIDE = MOVE_SECONDS * rig.QUADROTOR_BASE.max_speed
SAFE_GAP, CLOSE_CALL, COLLISION = 0.22, 15.0, 10.0


class Episode(NamedTuple):
    iteration: int  # at its end
    reached: bool
    collided: bool


def train(seed: int, iterations: int = ITERATIONS) -> tuple[Floats, list[Episode]]:
    rng = random_stream(seed, "training")
    pupil, episodes = _Pupil(rng, iterations), []
    for course, goal in errands(rng, seeker.RADIUS, GAPS):
        episodes.append(pupil.fly(course, goal))
        if episodes[-1].iteration >= iterations:
            break
    return pupil.table(), episodes


class _Pupil:
    """The four directions to the goal share one quarter of the table."""

    def __init__(self, rng: np.random.Generator, iterations: int) -> None:
        self._values = [[0.0] * MOVES for _ in range(STATES_A_SIDE)]
        self._visits = [[0] * MOVES for _ in range(STATES_A_SIDE)]
        self._rng, self._iterations, self._done = rng, iterations, 0

    def fly(self, course: Course, goal: Point) -> Episode:
        first_distance = distance = abs(goal - course.pose.at)
        state = _state(course, goal, first_distance)
        for _ in range(MOST_MOVES):
            move, left_from, before = self._choose(state), state, distance
            velocity = seeker.facing(
                course.pose.seen_from_here(goal), seeker.bearing_of(state, move), rig.QUADROTOR_BASE
            )
            collided = course.move(velocity, MOVE_SECONDS)
            state, distance = _state(course, goal, first_distance), abs(goal - course.pose.at)
            reached = distance < NEARLY_THERE
            reward = _reward(before - distance, course.gap(), collided=collided)
            self._learn(
                left_from,
                move,
                reward,
                0.0 if reached else max(self._values[state % STATES_A_SIDE]),
            )
            if reached or collided:
                break
        return Episode(self._done, reached, collided)

    def table(self) -> Floats:
        """A move that was never tried takes its value at other distances, or else the worst."""
        values, visits = (
            np.reshape(each, (LEVELS, -1, MOVES)) for each in (self._values, self._visits)
        )
        usual = np.where(
            visits.any(axis=0),
            (values * visits).sum(axis=0) / np.maximum(visits.sum(axis=0), 1),
            values.min(),
        )
        return np.tile(np.where(visits, values, usual).reshape(-1, MOVES), (SIDES, 1))

    def _choose(self, state: int) -> int:
        left = max(0.0, 1 - self._done / self._iterations)
        if self._rng.random() < LAST_EXPLORATION + left * (FIRST_EXPLORATION - LAST_EXPLORATION):
            return int(self._rng.random() * MOVES)
        values = self._values[state % STATES_A_SIDE]
        return values.index(max(values))

    def _learn(self, state: int, move: int, reward: float, future: float) -> None:
        values, visits = self._values[state % STATES_A_SIDE], self._visits[state % STATES_A_SIDE]
        rate = max(LAST_RATE, FIRST_RATE - visits[move] * 100 / self._iterations)
        values[move] = updated_value(values[move], reward, future, rate, DISCOUNT)
        visits[move] += 1
        self._done += 1


def _reward(gained: float, gap: float, *, collided: bool) -> float:
    """A stride straight at the goal, well clear of any tree, is worth 0."""
    return gained / STRIDE - 1 - CLOSE_CALL * max(0.0, 1 - gap / SAFE_GAP) - COLLISION * collided


def _state(course: Course, goal: Point, first_distance: float) -> int:
    back, right, front, left = course.four_ranges().tolist()
    return seeker.state_of(
        (front, left, back, right), course.pose.seen_from_here(goal), first_distance
    )
