"""A role, and its file."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from emotion_decision.documents.spreadsheet import word
from emotion_decision.documents.stored import Store, as_json
from emotion_decision.errors import InputError
from emotion_decision.roles.inputs import Input, encode, stored_input, stored_words
from emotion_decision.roles.networks import MODELS, Network

ROLES = Store("role", ".json", version=1)


@dataclass(frozen=True, eq=False, repr=False)
class Role:
    inputs: tuple[Input, ...]
    decisions: tuple[str, ...]
    network: Network

    def chances(self, situation: Mapping[str, Any]) -> dict[str, float]:
        """Return how likely each decision is, given a value for each input's name."""
        given, codes = {word(name): value for name, value in situation.items()}, []
        for each in self.inputs:
            if each.name not in given:
                raise InputError(f"the role needs '{each.name}'")
            try:
                codes.append(each.code(given[each.name]))
            except (TypeError, ValueError):
                raise InputError(f"{each.name}: {given[each.name]!r} is not a number") from None
        (chances,) = self.network.chances(encode(self.inputs, np.array([codes], np.float64)))
        return dict(zip(self.decisions, chances.tolist(), strict=True))

    def decide(self, situation: Mapping[str, Any]) -> str:
        chances = self.chances(situation)
        return max(chances, key=chances.__getitem__)

    def save(self, path: str | Path) -> None:
        """Refuses to replace a file that is no role."""
        ROLES.write(Path(path), self._contents())

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(as_json(self._contents()).encode()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Role) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def _contents(self) -> dict[str, Any]:
        return {
            "inputs": [asdict(each) for each in self.inputs],
            "decisions": self.decisions,
            "model": next(name for name, kind in MODELS.items() if isinstance(self.network, kind)),
            "network": self.network._asdict(),
        }


def load_role(source: str | Path, folder: Path = Path()) -> Role:
    """Read a file, or a shipped role by name."""
    return ROLES.read(ROLES.find(source, folder), _stored_role)


def _stored_role(stored: dict[str, Any]) -> Role:
    inputs, decisions = (
        tuple(map(stored_input, stored["inputs"])),
        stored_words(stored["decisions"]),
    )
    width = sum(each.width for each in inputs)
    return Role(
        inputs, decisions, MODELS[stored["model"]].stored(stored["network"], width, len(decisions))
    )
