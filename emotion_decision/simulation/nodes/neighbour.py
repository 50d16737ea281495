"""scan, odom, sightings, social -> cmd_vel, social, for one of the other robots"""

from pathlib import Path

from rclpy.parameter import Parameter

from emotion_decision.body.conversation import Signal
from emotion_decision.body.geometry import Pose
from emotion_decision.body.steps import Sight
from emotion_decision.memory import Memory, load_memory
from emotion_decision.nodes.opinions import opinions_for
from emotion_decision.nodes.robot_messages import Scan
from emotion_decision.nodes.wheeled import WheeledNode
from emotion_decision.profile import SIMULATED
from emotion_decision.simulation.neighbour import Neighbour, Placement
from emotion_decision.simulation.nodes.peer_reporter import PeerReporter
from emotion_decision.simulation.peer import Peer
from emotion_decision.simulation.rig import topic_prefix


class NeighbourNode(WheeledNode):
    def __init__(self, name: str, world_namespace: str) -> None:
        root = world_namespace.rstrip("/")
        namespace = f"{root}/{topic_prefix(name).rstrip('/')}"
        remaps = ["--ros-args", "-r", f"__ns:={namespace}"]
        for shared in ("social", "opinions"):
            remaps += ["-r", f"{shared}:={root}/{shared}"]
        own = [Parameter("profile", value=SIMULATED), Parameter("trust_timing", value=True)]
        super().__init__(
            "neighbour", cli_args=remaps, parameter_overrides=own, start_parameter_services=False
        )
        placement = Placement(name, self.place, self.seed(), self.send_signal)
        thinks = self.scenario.others[name].thinks
        self._neighbour = Peer(placement, self._memory_of(name)) if thinks else Neighbour(placement)
        if isinstance(self._neighbour, Peer):
            self._neighbour.decider.opinions = opinions_for(self, name)
            PeerReporter(self, self._neighbour, name)
        self._sighted = False
        self._driven_at: float | None = None
        self.listen("sightings", self.read.sight, self._on_sight, qos=self.sensor_qos())

    def on_signal(self, signal: Signal) -> None:
        self._neighbour.driver.voice.hear(signal)

    def on_rewind(self) -> None:
        self._neighbour.driver.abandon()

    def on_scan(self, scan: Scan, pose: Pose) -> None:
        if scan.time == self._driven_at:  # the world did not hear the answer
            self.command(self.velocity)
        elif self._sighted:
            self._driven_at = scan.time
            self.command(self._neighbour.drive(scan.time, pose, scan.obstacles))

    def _memory_of(self, name: str) -> Memory:
        path = Path(self.setting("memory", "", "The main robot's, which may hold this one's."))
        society = load_memory(path).society if path.is_file() else {}
        return society.get(name, Memory())

    def _on_sight(self, sight: Sight) -> None:
        self._neighbour.sight, self._sighted = sight, True
