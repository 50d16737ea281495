"""How the robot's life has gone, from what its own nodes report."""

from collections import Counter, defaultdict
from typing import Any

from emotion_decision.body.steps import Outcome, Result
from emotion_decision.scenario import Scenario


class LifeTally:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._uses = Counter(dict.fromkeys(scenario.objects, 0))
        self._interactions = Counter(dict.fromkeys(scenario.others, 0))
        self._failed_steps = 0
        self._last_step = ("", Outcome())
        self._last_felt: tuple[float, float] | None = None
        # Each hour's seconds, and the sums over them of wellbeing and of the safe zone.
        self._hours: defaultdict[int, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])

    @property
    def begun(self) -> bool:
        return self._last_felt is not None

    def feel(self, time: float, wellbeing: float) -> None:
        earlier, held = self._last_felt or (time, wellbeing)
        span = max(0.0, time - earlier)
        hour = self._hours[int(earlier // 3600)]
        for index, value in enumerate((1, held, 100 * (held >= self._scenario.safe_zone))):
            hour[index] += span * value
        self._last_felt = (time, wellbeing)

    def count(self, step_id: str, outcome: Outcome) -> None:
        (last_id, last), self._last_step = self._last_step, (step_id, outcome)
        if step_id == last_id:
            return
        self._failed_steps += outcome.result is Result.FAILED
        if outcome.partner:
            self._interactions[outcome.partner] += 1
        if outcome.used:
            still_charging = (
                self._scenario.objects[outcome.used].charger and last.used == outcome.used
            )
            self._uses[outcome.used] += not still_charging

    def summary(self) -> dict[str, Any]:
        """Wellbeing and the safe zone are None until some time has been lived."""
        hours = [hour for hour in self._hours.values() if hour[0]]
        lived = sum(hour[0] for hour in hours)
        return {
            "wellbeing": sum(hour[1] for hour in hours) / lived if lived else None,
            "safe_zone": sum(hour[2] for hour in hours) / lived if lived else None,
            "by_hour": [
                {"wellbeing": wb / span, "safe_zone": safe / span} for span, wb, safe in hours
            ],
            "failed_steps": self._failed_steps,
            "uses": dict(self._uses),
            "interactions": dict(self._interactions),
        }
