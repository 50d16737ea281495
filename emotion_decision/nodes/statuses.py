"""Named items with typed values, carried as the statuses of a DiagnosticArray."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue

from emotion_decision.body.geometry import Point

LARGEST = 1e15


class Item(NamedTuple):
    """Reading a value that is missing or malformed raises `KeyError` or `ValueError`."""

    kind: str  # the status' hardware_id
    name: str
    values: Mapping[str, object]
    message: str = ""
    level: bytes = DiagnosticStatus.OK

    def text(self, key: str) -> str:
        return str(self.values[key])

    def number(self, key: str) -> float:
        if not abs(value := float(self.text(key))) < LARGEST:
            raise ValueError(f"{self.name}: {key} is {value}")
        return value

    def point(self) -> Point:
        return complex(self.number("x"), self.number("y"))

    def point_if_any(self) -> Point | None:
        return self.point() if "x" in self.values else None


class Items(list[Item]):
    def all(self, kind: str) -> list[Item]:
        return [item for item in self if item.kind == kind]

    def one(self, kind: str) -> Item:
        (item,) = self.all(kind)
        return item

    def names(self, kind: str) -> tuple[str, ...]:
        return tuple(item.name for item in self.all(kind))

    def values(self, kind: str) -> dict[str, float]:
        return {item.name: item.number("value") for item in self.all(kind)}


def valued(kind: str, values: Mapping[str, float]) -> list[Item]:
    return [Item(kind, name, {"value": value}) for name, value in values.items()]


def coordinates(point: Point | None) -> dict[str, float]:
    return {} if point is None else {"x": point.real, "y": point.imag}


def pack(time: float, items: Iterable[Item]) -> DiagnosticArray:
    array = DiagnosticArray()
    array.header.stamp = stamp(time)
    array.status = [
        DiagnosticStatus(
            level=item.level,
            name=item.name,
            message=item.message,
            hardware_id=item.kind,
            values=[KeyValue(key=key, value=_text(value)) for key, value in item.values.items()],
        )
        for item in items
    ]
    return array


def _text(value: object) -> str:
    """People read these with `ros2 topic echo`, and a millionth changes no decision."""
    return str(round(value, 6) if isinstance(value, float) else value)


def unpack(array: DiagnosticArray) -> tuple[float, Items]:
    return seconds(array.header.stamp), Items(
        Item(s.hardware_id, s.name, {v.key: v.value for v in s.values}, s.message, s.level)
        for s in array.status
    )


def stamp(time: float) -> Time:
    sec, nanosec = divmod(round(time * 1e9), 10**9)
    return Time(sec=sec, nanosec=nanosec)


def seconds(time: Time) -> float:
    return float(time.sec + time.nanosec / 1e9)
