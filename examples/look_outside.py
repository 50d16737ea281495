"""An act of your own, which `greeter.yaml` names."""

from emotion_decision import Cue


def look_outside(cue: Cue) -> bool:
    """Return False, or raise, to say that the behaviour failed."""
    cue.node.get_logger().info(f"Looking out of the {cue.target} in the {cue.room}")
    return not cue.cancelled.wait(cue.values["seconds"])
