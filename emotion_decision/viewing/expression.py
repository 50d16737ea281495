"""The emotions as one word and one colour, for a face or a light ring."""

from collections.abc import Mapping

COLOURS = {
    "scared": (0.6, 0.1, 1.0),
    "angry": (1.0, 0.1, 0.0),
    "surprised": (0.0, 1.0, 1.0),
    "happy": (0.1, 1.0, 0.2),
    "sad": (0.1, 0.2, 1.0),
    "tired": (1.0, 0.5, 0.0),
    "neutral": (1.0, 1.0, 1.0),
}
"""By the words of ROS4HRI's Expression, the most pressing first."""


def expression(emotions: Mapping[str, float], *, in_safe_zone: bool) -> str:
    def felt(name: str) -> float:
        return emotions.get(name, 0.0)

    shows = {
        "scared": felt("fear") > 0,
        "angry": felt("anger") > 0.5,
        "surprised": felt("surprise") > 0.5,
        "happy": felt("happiness") > 0.3 or (felt("mood") > 0.3 and felt("sadness") < 1),
        "sad": felt("sadness") >= 1 or felt("mood") < -0.3,
        "tired": not in_safe_zone,
    }
    return next((word for word, shown in shows.items() if shown), "neutral")
