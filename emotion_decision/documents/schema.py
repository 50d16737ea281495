"""Checks a document's shape against its published schema, and words what is wrong."""

import json
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator, ValidationError

from emotion_decision.documents.origins import Key, Origins
from emotion_decision.errors import suggestion

_KINDS = {
    "object": "a map of keys and values",
    "array": "a list in [brackets]",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "string": "a word",
}


def check_shape(data: dict[str, Any], origins: Origins, schema_file: Path) -> None:
    """Raise an `InputError` for the first key or value that the schema does not allow."""
    errors = Draft7Validator(json.loads(schema_file.read_bytes())).iter_errors(data)
    # A misspelt key is also a missing one, and the spelling is the cause.
    if error := min(errors, key=lambda e: e.validator != "additionalProperties", default=None):
        raise origins.error(*_explain(error))


def _explain(error: ValidationError) -> tuple[Key, str]:  # noqa: PLR0911
    key: Key = tuple(error.absolute_path)
    found: Any = error.instance
    allowed: Any = error.validator_value
    schema: Any = error.schema
    match error.validator:
        case "additionalProperties":
            unknown = next(name for name in found if name not in schema["properties"])
            if unknown.isdigit():
                return (*key, unknown), "unknown key; decimals take a point, not a comma"
            return (*key, unknown), f"unknown key; {suggestion(unknown, schema['properties'])}"
        case "required":
            return key, f"'{next(name for name in allowed if name not in found)}' is missing"
        case "type":
            kind = _KINDS[allowed if isinstance(allowed, str) else allowed[0]]
            return key, f"expected {kind}, found {'nothing' if found is None else _short(found)}"
        case "pattern":
            key = (*key, found) if "propertyNames" in error.schema_path else key
            return key, f"{_short(found)} is not {schema['description']}"
        case None:
            return key, "a change has either 'object' and 'rooms', or 'other' and 'conduct'"
        case "enum":
            return (
                key,
                f"{_short(found)} is not allowed; {suggestion(str(found), map(_word, allowed))}",
            )
        case "maxProperties" | "maxItems":
            return key, f"has {len(found)} entries, and the limit is {allowed}"
        case "minProperties" | "minItems":
            return key, f"has {len(found)} entries, and needs at least {allowed}"
    return key, error.message


def _word(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 70 else text[:67] + "..."
