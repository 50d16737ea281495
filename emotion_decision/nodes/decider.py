"""The mind as the behaviour node uses it: reports in, decisions out, all by name."""

from secrets import token_hex

import numpy as np

from emotion_decision.body.steps import Result, Step
from emotion_decision.memory import Memory, recall, remember
from emotion_decision.mind.actions import ACTIONS, GREET, Behaviour
from emotion_decision.mind.deciding import NO_CHOICE, next_room, think
from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.options import behaviour_of
from emotion_decision.mind.situation import Situation
from emotion_decision.nodes.messages import Decision, DriveReport, EmotionReport, Percept, Rated
from emotion_decision.rooms.building import build_mind, flags, indices
from emotion_decision.scenario import Scenario

RUNNERS_UP = 3
_WAITING_REPORTS = 200

Report = Percept | DriveReport | EmotionReport


class Decider:
    """Decides only on a matching set of reports that includes its last step's outcome.

    However reports are delayed or lost, a reward then goes to the behaviour that earned it.
    """

    def __init__(self, scenario: Scenario, seed: int, memory: Memory) -> None:
        self.decision: Decision | None = None
        self._scenario, self._memory = scenario, memory
        self._mind = build_mind(scenario, seed)
        recall(memory, scenario, self._mind)
        self._age, self._choice = memory.age, NO_CHOICE
        self._rooms, self._objects = list(scenario.rooms), list(scenario.objects)
        self._others, self._drives = list(scenario.others), indices(scenario.drives)
        self._reports: dict[tuple[float, int], dict[type, Report]] = {}
        self._epoch, self._reward_epoch, self._charge = token_hex(4), "", 0.0

    def memory(self) -> Memory:
        return remember(self._scenario, self._mind, self._age, self._memory)

    def receive(self, report: Report) -> Decision | None:
        """Return the next decision, if this report completes the set that it was waiting for."""
        reports = self._reports.setdefault((report.time, report.sequence), {})
        reports[type(report)] = report
        if len(self._reports) > _WAITING_REPORTS:
            del self._reports[next(iter(self._reports))]
        match [reports.get(kind) for kind in (Percept, DriveReport, EmotionReport)]:
            case [Percept() as percept, DriveReport() as drives, EmotionReport() as emotions]:
                if self.decision is None or percept.event.step_id == self.decision.step_id:
                    self.decision = self._decide(percept, drives, emotions)
                    return self.decision
        return None

    def _decide(self, percept: Percept, drives: DriveReport, emotions: EmotionReport) -> Decision:
        if emotions.epoch != self._reward_epoch:
            self._choice, self._reward_epoch = NO_CHOICE, emotions.epoch
        self._age += self.decision is not None
        now = Situation(
            room=self._rooms.index(percept.room),
            beside=flags(self._objects, percept.sight.objects),
            held=flags(self._objects, percept.event.held),
            company=flags(self._others, percept.sight.robots),
            motivation=self._drives.get(drives.dominant, NONE),
            reward_total=emotions.reward_total,
            charge=percept.charge,
            charge_gain=percept.charge - self._charge,
            failed=percept.event.outcome.result is Result.FAILED,
        )
        self._charge = percept.charge
        self._choice = think(self._mind, self._choice, now, self._age)

        behaviour = self._choice.behaviour
        action, target, item = self._words(behaviour)
        in_sight = percept.sight.robots if behaviour.action >= GREET else percept.sight.objects
        room = self._rooms[next_room(self._mind, behaviour, now.room)]
        step = Step(action, room, target, item, in_sight.get(target))
        return Decision(percept.time, f"{self._epoch}-{self._age}", step, *self._explain())

    def _explain(self) -> tuple[str, Rated, list[Rated]]:
        choice, options = self._choice, self._mind.options
        values, weights = (
            options.value[: choice.option_count],
            options.weight[: choice.option_count],
        )

        def rated(index: int) -> Rated:
            label = " ".join(filter(None, self._words(behaviour_of(options, index))))
            return Rated(label, float(values[index]), float(weights[index] / weights.sum()))

        ranking = np.argsort(-values, kind="stable").tolist()
        rivals = [rated(index) for index in ranking[: RUNNERS_UP + 1] if index != choice.option]
        if choice.on_reserve:
            return "the battery reserve overrules", rated(choice.option), rivals[:RUNNERS_UP]
        need = (
            "with no need"
            if choice.motivation == NONE
            else f"for {[*self._drives][choice.motivation]}"
        )
        best = values[choice.option] == values.max() and values.any()
        return f"{'best' if best else 'trying'} {need}", rated(choice.option), rivals[:RUNNERS_UP]

    def _words(self, behaviour: Behaviour) -> tuple[str, str, str]:
        action, target, item = behaviour
        targets = self._others if action >= GREET else self._objects
        return ACTIONS[action], [*targets, ""][target], [*self._objects, ""][item]
