"""What a memory holds, in plain words."""

from collections import defaultdict
from collections.abc import Iterator

from emotion_decision.memory.contents import Memory
from emotion_decision.memory.tables import NO_MOTIVATION
from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.mind.planner.beliefs import PLAIN_SOURCES, REFUSED
from emotion_decision.scenario import Fear

NOTICEABLE = 0.05
_SOURCES = {
    "stay": "staying",
    "explore": "leaving",
    "stay in a dead end": "staying in a dead end",
    "leave a dead end": "leaving a dead end",
    "greet": "a greeting",
    "wait": "being waited for",
    "hit": "a blow",
    "steal": "a theft",
    "give": "a gift",
}
_DEEDS = ("greets", "does nothing", "hits", "steals", "gives", "refuses")

Rows = dict[tuple[str, ...], float]


def sentences(memory: Memory, fear: Fear = Fear()) -> list[tuple[str, str]]:  # noqa: B008
    """Return each belief with the name of what it is about."""
    arrays: defaultdict[str, Rows] = defaultdict(dict)
    for (name, *about), value in sorted({**memory.beliefs, **memory.tastes}.items()):
        arrays[name][tuple(about)] = value
    said = [
        *((item, f"found {item} in {room}") for item, room in sorted(memory.places)),
        *_effects(arrays, fear),
        *_rhythms(arrays, memory),
        *_neighbours(arrays, fear),
        *_tastes(arrays),
        *_habits(memory),
    ]
    order = list(dict.fromkeys(subject for subject, _ in said))
    return sorted(said, key=lambda belief: order.index(belief[0]))


def _source(name: str) -> str:
    return _SOURCES.get(name) or name.removeprefix("object ")


def _effects(arrays: dict[str, Rows], fear: Fear) -> Iterator[tuple[str, str]]:
    counts = arrays["effects.relief"]
    for source, drive in arrays["effects.chance"]:
        times = counts.get((source, drive, "relieved"), 0)
        tries = times + counts.get((source, drive, "missed"), 0)
        yield (
            _source(source),
            f"{_source(source)} relieves {drive}, {times:.0f} times of {tries:.0f}",
        )
    for (source, drive), fall in arrays["effects.eased"].items():
        if fall > NOTICEABLE:
            yield _source(source), f"{_source(source)} eases {drive} by {fall:.1f}"
    for (source, appetite, drive), rise in arrays["effects.harm"].items():
        if rise > NOTICEABLE:
            when = "when it is not needed" if appetite == "sated" else "on average"
            yield _source(source), f"{_source(source)} adds {rise:.1f} to {drive} {when}"
    for (source,), worst in arrays["effects.worst"].items():
        if source not in PLAIN_SOURCES and worst <= fear.risky + NOTICEABLE:
            yield _source(source), f"{_source(source)} is risky: it has cost {-worst:.0f} at once"


def _rhythms(arrays: dict[str, Rows], memory: Memory) -> Iterator[tuple[str, str]]:
    for drive in memory.drives:
        rate, per_move, rest = (
            arrays[f"rhythms.{name}"].get((drive,), 0) for name in ("rate", "per_move", "rest")
        )
        if rate > 0.005:
            after = f", {rest:.0f} steps after it was met" if rest >= 1 else ""
            yield drive, f"{drive} grows by {rate:.2f} a step{after}"
        if per_move > 0.005:
            yield drive, f"{drive} grows by {per_move:.2f} for each room driven"


def _neighbours(arrays: dict[str, Rows], fear: Fear) -> Iterator[tuple[str, str]]:
    replies = arrays["neighbours.replies"]
    for robot in dict.fromkeys(name for name, _ in replies):
        counts = [replies.get((robot, reply), 0) for reply in (*ACTIONS[GREET:], REFUSED)]
        shares = sorted(zip((count / sum(counts) for count in counts), _DEEDS, strict=True))
        deeds = (f"{deed} {share:.0%}" for share, deed in reversed(shares) if share >= 0.005)
        yield robot, f"{robot} {', '.join(deeds)} of the time"
    for (robot,), worst in arrays["neighbours.worst"].items():
        if worst < fear.dangerous:
            yield robot, f"{robot} is dangerous: one meeting has cost {-worst:.0f}"
    for (robot, action), esteem in arrays["neighbours.esteem"].items():
        if abs(esteem) > NOTICEABLE:
            yield robot, f"{robot} {'praises' if esteem > 0 else 'protests at'} {_source(action)}"
    if company := arrays["neighbours.company_in"]:
        time_in = arrays["neighbours.time_in"]
        (room,) = max(company, key=lambda room: company[room] / (time_in.get(room, 0) + 15))
        yield "company", f"good company is found most in {room}"


def _tastes(arrays: dict[str, Rows]) -> Iterator[tuple[str, str]]:
    for (drive, item), liking in arrays["liking"].items():
        if liking > NOTICEABLE:
            yield item, f"the sight of {item} adds {liking:.1f} to {drive}"
    for (drive,), factor in arrays["weight"].items():
        if abs(factor - 1) > NOTICEABLE:
            yield drive, f"{drive} has come to count {factor:.2f} times as much"


def _habits(memory: Memory) -> Iterator[tuple[str, str]]:
    """The thesis' learner knows only what things are worth."""
    best = {
        need: cell for (need, cell), _ in sorted(memory.tables.values.items(), key=lambda e: e[1])
    }
    for need, cell in sorted(best.items()):
        deed = " ".join(filter(None, (cell.action, cell.robot, cell.object)))
        when = "with no need" if need == NO_MOTIVATION else f"for {need}"
        yield need, f"{when}, '{deed}' is worth most ({memory.tables.values[need, cell]:.1f})"
