"""Trains a network whose neurons are IVQ-learning agents. There is no backpropagation.

Each example is a round of a game. A hidden neuron sees a few inputs, discretised, and proposes a
decision. A decision's output neuron sees what share proposed it, and fires or not. Each neuron is
rewarded for being right, and the output neurons also praise and protest the hidden ones' proposals.
"""

from dataclasses import dataclass, field

import numpy as np

from emotion_decision.errors import InputError
from emotion_decision.mind.influence import opinion_of
from emotion_decision.roles.inputs import Matrix
from emotion_decision.roles.networks import (
    Grids,
    Indices,
    InfluenceNetwork,
    level_of,
    shares_of,
    softmax,
)

STATES = 4096
"""That a hidden neuron has, unless the divisions are given."""
MOST_VALUES = 20_000_000
BATCH_VALUES = 2_000_000
SHARE_LEVELS = 11
SILENT, FIRES = range(2)


@dataclass(frozen=True)
class Influence:
    neurons: int = field(default=32, metadata={"from": 1, "to": 512})
    watches: int = field(default=3, metadata={"from": 1, "to": 6})
    divisions: int = field(default=0, metadata={"from": 0, "to": 256})
    spread: float = field(default=0.025, metadata={"from": 0, "to": 1})
    rate: float = field(default=0.3, metadata={"from": 0.001, "to": 1})
    influence: float = field(default=0.5, metadata={"from": 0, "to": 100})
    temperature: float = field(default=0.5, metadata={"from": 0.01, "to": 100})
    rounds: int = field(default=40, metadata={"from": 1, "to": 1000})

    def train(self, inputs: Matrix, decided: Indices, seed: int) -> InfluenceNetwork:
        rng, decisions = np.random.default_rng(seed), int(decided.max()) + 1
        grids = self._grids(inputs, decisions, rng)
        hidden = _Layer(self.neurons, (grids.divisions,) * grids.watched.shape[1], decisions)
        outputs = _Layer(decisions, (SHARE_LEVELS,), 2)
        habits = _Habits(decisions, self.neurons)
        batch = min(len(inputs), max(100, BATCH_VALUES // (self.neurons * decisions)))

        # As in a self-organising map, the neighbourhood starts wide and shrinks.
        for spread in (
            np.geomspace(0.25, self.spread, self.rounds) if self.spread else [0.0] * self.rounds
        ):
            chosen = rng.choice(len(inputs), batch, replace=False)
            states, right = grids.states(inputs[chosen]), decided[chosen, np.newaxis]
            proposed = hidden.choose(states, self.temperature, rng)
            levels = level_of(shares_of(proposed, decisions), SHARE_LEVELS)
            fired = outputs.choose(levels, self.temperature, rng)

            reward = np.where(fired == (np.arange(decisions) == right), 1.0, -1.0)
            # A round has no next state, so RV = r - V(s).
            surprise = reward - outputs.values_in(levels).max(axis=-1)
            opinions = opinion_of(surprise[..., np.newaxis], habits.note(levels, proposed))
            earned = np.where(proposed == right, 1.0, -1.0) + self.influence * opinions.mean(axis=1)
            hidden.learn(states, proposed, earned, self.rate, spread)
            outputs.learn(levels, fired, reward, self.rate, 0.15)

        verdicts = outputs.values[..., FIRES] - outputs.values[..., SILENT]
        return InfluenceNetwork(*grids, hidden.values.argmax(axis=-1), verdicts.round(6))

    def _grids(self, inputs: Matrix, decisions: int, rng: np.random.Generator) -> Grids:
        """Each neuron's grid is shifted at random, so that together they draw a finer line."""
        low, span = inputs.min(axis=0), np.ptp(inputs, axis=0)
        useful = np.flatnonzero(span) if span.any() else np.arange(1)
        axes = min(self.watches, len(useful))
        divisions = max(2, self.divisions or min(48, round(STATES ** (1 / axes))))
        if self.neurons * divisions**axes * decisions > MOST_VALUES:
            raise InputError(
                f"the network would hold over {MOST_VALUES:,} values; "
                "lower 'neurons', 'watches' or 'divisions'"
            )
        watched = np.array([rng.choice(useful, axes, replace=False) for _ in range(self.neurons)])
        steps = np.maximum(span[watched], 1e-9) / (divisions - 1)
        return Grids(watched, low[watched] - steps * rng.random(watched.shape), steps, divisions)


class _Layer:
    """Agents with one Q-table each. States and actions are arrays of [example, agent]."""

    def __init__(self, agents: int, grid: tuple[int, ...], actions: int) -> None:
        self.values = np.zeros((agents, int(np.prod(grid)), actions))
        self._agents, self._grid = np.arange(agents), grid

    def values_in(self, states: Indices) -> Matrix:
        return self.values[self._agents, states]

    def choose(self, states: Indices, temperature: float, rng: np.random.Generator) -> Indices:
        cumulative = softmax(self.values_in(states) / temperature).cumsum(axis=-1)[..., :-1]
        return (cumulative < rng.random((*states.shape, 1))).sum(axis=-1)  # type: ignore[no-any-return]

    def learn(
        self, states: Indices, actions: Indices, earned: Matrix, rate: float, spread: float
    ) -> None:
        """Q += alpha h (r + IV - Q) for a whole batch, where h falls with a state's distance."""
        slots = np.ravel_multi_index((self._agents, states, actions), self.values.shape).ravel()
        visits, sums = (
            self._spread(np.bincount(slots, weights, self.values.size), spread)
            for weights in (None, earned.ravel())
        )
        self.values += (1 - np.exp(-rate * visits)) * (sums / (visits + 1e-12) - self.values)

    def _spread(self, amounts: np.ndarray, spread: float) -> Matrix:
        amounts, divisions = amounts.astype(np.float32), self._grid[0]
        apart = np.subtract.outer(*[np.linspace(0, 1, divisions)] * 2)
        nearness = np.exp(-0.5 * (apart / max(spread, 1e-6)) ** 2).astype(np.float32)
        nearness[nearness < 1e-6] = 0  # numbers that are nearly zero are slow to multiply
        for axis in range(len(self._grid)):
            amounts = nearness @ amounts.reshape(len(self._agents) * divisions**axis, divisions, -1)
        return amounts.reshape(self.values.shape)


class _Habits:
    """How often each hidden neuron has proposed each decision, in each output neuron's states."""

    def __init__(self, decisions: int, neurons: int) -> None:
        self._counts = np.zeros((decisions, SHARE_LEVELS, neurons, decisions))

    def note(self, levels: Indices, proposed: Indices) -> Matrix:
        """Count a batch, and return OI as [example, output neuron, hidden neuron]."""
        outputs, _, neurons, _ = self._counts.shape
        where = (
            np.arange(outputs)[:, None],
            levels[..., None],
            np.arange(neurons),
            proposed[:, None],
        )
        slots = np.ravel_multi_index(where, self._counts.shape)
        self._counts += np.bincount(slots.ravel(), None, self._counts.size).reshape(
            self._counts.shape
        )
        shares: Matrix = self._counts / np.maximum(self._counts.sum(axis=-1, keepdims=True), 1)
        return shares.ravel()[slots]
