"""The mind as the behaviour node uses it: reports in, decisions out, all by name."""

from secrets import token_hex

import numpy as np

from emotion_decision.body.battery import ChargeWatch
from emotion_decision.body.steps import Outcome, Result, Step
from emotion_decision.memory import Memory, recall, remember, suited
from emotion_decision.mind.actions import ACTIONS, GREET, NO_REPLY, Behaviour
from emotion_decision.mind.deciding import think
from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import NO_CHOICE
from emotion_decision.nodes.attitudes import Attitudes
from emotion_decision.nodes.messages import Decision, DriveReport, EmotionReport, Percept
from emotion_decision.nodes.opinions import Opinions
from emotion_decision.rooms.building import build_power, flags, indices
from emotion_decision.rooms.minds import build_mind
from emotion_decision.rooms.naming import in_words
from emotion_decision.scenario import MAIN_ROBOT, Scenario
from emotion_decision.viewing.explaining import explain

_WAITING_REPORTS = 200
_UNSEEN_GAIN = 1e-9  # too small for the gauge to show

Report = Percept | DriveReport | EmotionReport


class Decider:
    """Decides only on a matching set of reports that includes its last step's outcome.

    However reports are delayed or lost, a reward then goes to the behaviour that earned it.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        memory: Memory,
        robot: str = MAIN_ROBOT,
        move_seconds: float = 0.0,
    ) -> None:
        self.decision: Decision | None = None
        self.opinions: Opinions | None = None
        scenario = suited(scenario, memory)
        self._scenario, self._memory = scenario, memory
        self._mind = build_mind(scenario, seed, robot)._replace(
            power=build_power(scenario, move_seconds)
        )
        self._charging = ChargeWatch(scenario)
        self.charges_in_vain = False
        recall(memory, scenario, self._mind)
        self._age, self._choice = memory.age, NO_CHOICE
        self._rooms, self._objects = list(scenario.rooms), list(scenario.objects)
        self._robots, self._drives = list(scenario.robots), indices(scenario.drives)
        self._reports: dict[tuple[float, int], dict[type, Report]] = {}
        self._epoch, self._epochs = token_hex(4), ("", "")
        self._last: Percept | None = None

    def memory(self) -> Memory:
        return remember(self._scenario, self._mind, self._age, self._memory)

    def attitudes(self) -> Attitudes:
        return Attitudes.of(self._mind, self._scenario)

    def receive(self, report: Report) -> Decision | None:
        """Return the next decision, if this report completes the set that it was waiting for."""
        reports = self._reports.setdefault((report.time, report.sequence), {})
        reports[type(report)] = report
        if len(self._reports) > _WAITING_REPORTS:
            del self._reports[next(iter(self._reports))]
        match [reports.get(kind) for kind in (Percept, DriveReport, EmotionReport)]:
            case [Percept() as percept, DriveReport() as drives, EmotionReport() as emotions]:
                if self.decision is None or percept.event.step_id == self.decision.step_id:
                    self.decision = self.decide(percept, drives, emotions)
                    return self.decision
        return None

    def decide(self, percept: Percept, drives: DriveReport, emotions: EmotionReport) -> Decision:
        """Return the next step, from reports of the moment at which the last one ended."""
        epochs, last = (drives.epoch, emotions.epoch), self._last or percept
        outcome = percept.event.outcome
        if (
            epochs != self._epochs
            or percept.time < last.time
            or outcome.result is Result.INTERRUPTED
        ):
            self._choice, self._epochs, last = NO_CHOICE, epochs, percept
        on_charger = bool(outcome.used) and self._scenario.objects[outcome.used].charger
        rising = self._charging.is_rising(percept.time, percept.charge, on_charger=on_charger)
        self.charges_in_vain = on_charger and not rising and self._choice.on_reserve
        self._age += self._last is not None
        self._last = percept
        now = Situation(
            room=self._rooms.index(percept.room),
            beside=flags(self._objects, percept.sight.objects),
            held=flags(self._objects, percept.event.held),
            company=flags(self._robots, percept.sight.robots),
            received=self._received(outcome),
            asked_by=indices(self._robots).get(outcome.asked_by, NONE),
            level=np.array([drives.drives[name].level for name in self._drives]),
            motivation=self._drives.get(drives.dominant, NONE),
            wellbeing=emotions.wellbeing,
            fear=emotions.emotions.get("fear", 0.0),
            reward_total=emotions.reward_total,
            charge=percept.charge,
            charge_gain=max(percept.charge - last.charge, _UNSEEN_GAIN) if rising else 0.0,
            steps=max(0.0, percept.time - last.time) / self._scenario.step_seconds,
            moves=max(0.0, percept.odometer - last.odometer) / self._scenario.room_size,
            failed=outcome.result is Result.FAILED,
        )
        self._choice = think(self._mind, self._choice, now, self._age)
        if self.opinions:
            self.opinions.exchange(self._mind, percept.time, self._age)

        behaviour = self._choice.behaviour
        action, target, item = in_words(self._scenario, behaviour)
        in_sight = percept.sight.robots if behaviour.action >= GREET else percept.sight.objects
        room = self._rooms[self._choice.room]
        step = Step(action, room, target, item, in_sight.get(target))
        step_id = f"{self._epoch}-{self._age}"
        return Decision(
            percept.time,
            step_id,
            step,
            *explain(self._scenario, self._mind, self._choice, now.level),
            percept.event.held,
        )

    def _received(self, outcome: Outcome) -> Behaviour:
        if not outcome.received:
            return NO_REPLY
        item = self._objects.index(outcome.item) if outcome.item else NONE
        return Behaviour(ACTIONS.index(outcome.received), self._robots.index(outcome.partner), item)
