"""Makes do with real battery gauges, which are coarse and can fall silent."""

import math

from emotion_decision.scenario import Scenario

SILENT_AFTER_SECONDS = 30.0
NOTICEABLE = 0.03
"""A rise that shows even on a gauge that reads in whole percent."""


class ChargeEstimate:
    """When readings cease the charge is taken to drain, so that the reserve still acts."""

    def __init__(self, scenario: Scenario) -> None:
        battery = scenario.battery
        self._reading = None if battery else 1.0
        self._drain = battery.drain / scenario.step_seconds if battery else 0.0
        self._age = 0.0

    @property
    def value(self) -> float | None:
        if self._reading is None or self._age < SILENT_AFTER_SECONDS:
            return self._reading
        return max(0.0, self._reading - self._drain * self._age)

    def read(self, charge: float) -> None:
        self._reading, self._age = charge, 0.0

    def pass_time(self, seconds: float) -> None:
        self._age += seconds


class ChargeWatch:
    """Tells whether charging is still getting anywhere, whatever status the base reports."""

    def __init__(self, scenario: Scenario) -> None:
        rate = scenario.battery.charge / scenario.step_seconds if scenario.battery else math.inf
        self._patience = NOTICEABLE / rate
        self._highest: tuple[float, float] | None = None

    def is_rising(self, time: float, charge: float, *, on_charger: bool) -> bool:
        if not on_charger:
            self._highest = None
            return False
        if self._highest is None or charge > self._highest[1] or time < self._highest[0]:
            self._highest = (time, charge)
        return time - self._highest[0] < self._patience
