"""ROS types and fields that a file names."""

from collections.abc import Callable, Mapping
from functools import reduce
from importlib import import_module
from typing import Any

from rosidl_parser.definition import AbstractNestedType, NamespacedType

from emotion_decision.documents.origins import Key, Origins
from emotion_decision.errors import suggestion


def interface(name: str, kind: str, origins: Origins, key: Key) -> Any:
    """Return the type that `pkg/Name` or `pkg/kind/Name` means, where `key` asks for it."""
    package, *middle, short = name.split("/")
    if middle not in ([], [kind]):
        raise origins.error(key, f"{name} is not of the kind '{kind}'")
    try:
        module = import_module(f"{package}.{kind}")
    except ImportError:
        problem = f"needs {package}/{kind}/{short}; install {package}, and source its workspace"
        raise origins.error(key, problem) from None
    if not hasattr(module, short):
        hint = suggestion(short, (known for known in vars(module) if known[0].isupper()))
        raise origins.error(key, f"{package} has no {kind} '{short}'; {hint}")
    return getattr(module, short)


def type_name(kind: Any) -> str:
    return "/".join([*kind.__module__.split(".")[:2], kind.__name__])


def field_reader(kind: Any, path: str) -> tuple[Callable[[Any], Any], Any]:
    """Return what reads a field such as `ranges.0`, and an example of its value.

    Raises `ValueError` for a field that the type does not have.
    """
    example, element, parts = kind(), None, path.split(".") if path else []
    for part in parts:
        if part.isdigit() and element is not None:
            example, element = element, None
        else:
            element = _element_of(example, part)
            example = getattr(example, part)
    steps = [int(part) if part.isdigit() else part for part in parts]

    def step(value: Any, part: int | str) -> Any:
        return value[part] if isinstance(part, int) else getattr(value, part)

    return lambda message: reduce(step, steps, message), example


def filled(message: Any, values: Any) -> Any:
    """Set a message's fields from maps, lists, words and numbers. Raises `ValueError`."""
    if not isinstance(values, Mapping):
        raise ValueError(f"{type(message).__name__} needs a map of its fields, not {values!r}")
    for name, value in values.items():
        element = _element_of(message, name)
        if element is not None and not isinstance(value, list):
            raise ValueError(f"'{name}' needs a list")
        converted = (
            _like(getattr(message, name), value)
            if element is None
            else [_like(type(element)(), each) for each in value]
        )
        try:
            setattr(message, name, converted)
            type(message)(**{name: converted}, check_fields=True)
        except (AssertionError, OverflowError, TypeError) as error:
            raise ValueError(f"'{name}' cannot be {value!r}: {error}") from None
    return message


def _like(example: Any, value: Any) -> Any:
    if hasattr(example, "SLOT_TYPES"):
        return filled(example, value)
    if isinstance(example, float | str) and type(value) in (int, float):
        return type(example)(value)
    if isinstance(example, bytes) and type(value) is int:
        return bytes([value])
    return value


def _element_of(message: Any, name: str) -> Any:
    """Return an example of a list field's elements, or None for any other field."""
    fields = list(getattr(message, "get_fields_and_field_types", dict)())
    if name not in fields:
        raise ValueError(f"{type(message).__name__} has no '{name}'; {suggestion(name, fields)}")
    slot = message.SLOT_TYPES[fields.index(name)]
    if not isinstance(slot, AbstractNestedType):
        return None
    if isinstance(inner := slot.value_type, NamespacedType):
        return getattr(import_module(".".join(inner.namespaces)), inner.name)()
    plain = {"float": 0.0, "double": 0.0, "boolean": False, "octet": b"", "string": ""}
    return plain.get(getattr(inner, "typename", "string"), 0)
