"""One robot's drives in seconds and metres, by the same rules as in steps and rooms."""

from collections.abc import Iterable, Mapping

import numpy as np

from emotion_decision.mind import drives
from emotion_decision.mind.actions import ACTIONS
from emotion_decision.mind.motivation import dominant_motivation, intensity
from emotion_decision.rooms import building, effects
from emotion_decision.scenario import Scenario


class Physiology:
    def __init__(self, scenario: Scenario, rng: np.random.Generator) -> None:
        self.drives = building.build_drives(scenario)
        self.needs = building.build_needs(scenario)
        self.motives = building.build_motives(scenario)
        self.reading = self.needs.level.copy()
        self._effects = building.build_effects(scenario)
        self.scenario, self._rng = scenario, rng
        self._objects = building.indices(scenario.objects)
        self._last: tuple[float, float] | None = None

    def reach(self, time: float, odometer: float) -> None:
        """Grow the drives up to `time`. A clock or an odometer that goes back adds nothing."""
        earlier, earlier_odometer = self._last or (time, odometer)
        steps = (time - earlier) / self.scenario.step_seconds
        moves = max(0.0, odometer - earlier_odometer) / self.scenario.room_size
        drives.grow(self.drives, self.needs, steps, moves)
        self._last = (time, odometer)

    def skip(self) -> None:
        """Let nothing grow until the next `reach`, whose time does not follow from the last."""
        self._last = None

    def follow_gauges(self, levels: Mapping[str, float]) -> None:
        for row, drive in enumerate(self.scenario.drives):
            self.needs.level[row] = levels.get(drive, self.needs.level[row])

    def impose(self, drive: str, level: float) -> None:
        """A drive that is set to zero rests, as if it had been satisfied."""
        row = list(self.scenario.drives).index(drive)
        self.needs.level[row] = level
        self.needs.rest[row] = 0.0 if level else self.drives.satisfaction_steps[row]

    def undergo_event(self, name: str) -> None:
        row = len(ACTIONS) + list(self.scenario.events).index(name)
        effects.undergo(self._effects, row, self.drives, self.needs)

    def read_battery(self, charge: float) -> None:
        if battery := self.scenario.battery:
            drives.follow_battery(self.drives, self.needs, charge, battery.full)

    def follow_danger(self, company: Iterable[str], feared: Iterable[str]) -> None:
        beside, dangerous = (building.flags(self.scenario.robots, n) for n in (company, feared))
        drives.follow_danger(self.drives, self.needs, beside, dangerous)

    def undergo(self, used: str, received: str) -> None:
        """Apply the effect of an object that was used, or of another robot's action."""
        if used:
            effects.use(self._effects, self._objects[used], self.drives, self.needs, self._rng)
        if received:
            effects.undergo(self._effects, ACTIONS.index(received), self.drives, self.needs)

    def adopt(
        self, weights: Mapping[str, float], liking: Mapping[str, Mapping[str, float]]
    ) -> None:
        """Take over the tastes that a mind has learned."""
        for row, drive in enumerate(self.scenario.drives):
            self.motives.weight[row] = weights.get(drive, self.motives.weight[row])
            if drive in liking and self.motives.liking.size:
                self.motives.liking[row] = [liking[drive].get(item, 0.0) for item in self._objects]

    def measure(self) -> None:
        """Take the `reading` that motivations go by."""
        drives.read_levels(self.drives, self.needs.level, self.reading, self._rng)

    def intensities(self, beside: Iterable[str], *, company: bool) -> list[float]:
        present, level = building.flags(self._objects, beside), self.reading
        return [intensity(self.motives, level, d, present, company) for d in range(len(level))]

    def dominant(self, beside: Iterable[str], *, company: bool) -> int:
        present = building.flags(self._objects, beside)
        return dominant_motivation(self.motives, self.reading, present, company)
