"""Another robot in a simulator that learns or plays a role, with a mind like the main robot's."""

from dataclasses import replace

from emotion_decision.body.conversation import Deed
from emotion_decision.body.steps import Outcome, Step
from emotion_decision.memory import Memory
from emotion_decision.mind.appraisal import passing_emotions, wellbeing
from emotion_decision.nodes.decider import Decider
from emotion_decision.nodes.messages import (
    NO_EVENT,
    Decision,
    DriveReport,
    EmotionReport,
    Event,
    Percept,
    drive_report,
)
from emotion_decision.simulation.neighbour import OtherRobot, Placement


class Peer(OtherRobot):
    """It has no battery, and what it learns lasts for the run."""

    def __init__(self, placement: Placement, memory: Memory) -> None:
        super().__init__(placement)
        self.decider = Decider(self._scenario, placement.seed, memory, placement.name)
        self._event, self._tried = NO_EVENT, ""
        self.reports: tuple[Percept, DriveReport, EmotionReport, Decision] | None = None

    def _consent(self) -> Deed | None:
        return None  # nothing is done to a learner unless it chose to interact

    def _end_step(self, outcome: Outcome) -> None:
        outcome = replace(outcome, used=self._tried or outcome.used)
        super()._end_step(outcome)
        self._event = Event(self._time, "", outcome, tuple(sorted(self.driver.voice.held)))

    def _next_step(self) -> Step:
        physiology, room = self._physiology, self.driver.now.room
        percept = Percept(
            self._time, 0, room, self._odometer, 1.0, self.sight, self._event, self._pose
        )
        attitudes = self.decider.attitudes()
        physiology.adopt(attitudes.weights, attitudes.liking)
        physiology.follow_danger(self.sight.robots, attitudes.feared)
        drives = drive_report(percept, "", physiology)
        felt = float(wellbeing(physiology.motives, physiology.reading))
        change = felt - self.reports[2].wellbeing if self.reports else 0.0
        emotions = {
            **passing_emotions(physiology.motives, physiology.reading, change),
            **attitudes.emotions,
        }
        report = EmotionReport(self._time, 0, "", felt, felt, emotions)
        decision = self.decider.decide(percept, drives, report)
        self.reports, step = (percept, drives, report, decision), decision.step
        # With no battery it has no business on the pad, where it would keep the main robot off.
        docking = step.action == "use" and self._scenario.objects[step.target].charger
        self._tried = step.target if docking else ""
        return Step("stay", room) if docking else step
