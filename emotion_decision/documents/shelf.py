"""A kind of YAML document, and how one extends another."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emotion_decision.documents.files import read_map
from emotion_decision.documents.origins import Origins
from emotion_decision.documents.shipped import CONFIG, Shipped
from emotion_decision.errors import InputError

MAX_EXTENDS = 16


@dataclass(frozen=True)
class Shelf(Shipped):
    usual_keys: str  # to show somebody whose file is no map

    @property
    def schema_file(self) -> Path:
        return CONFIG / f"{self.kind}.schema.json"

    def read(self, path: Path, children: tuple[Path, ...] = ()) -> tuple[dict[str, Any], Origins]:
        """Return the file as plain data, merged over whatever it extends."""
        data, origins = read_map(
            path, f"a {self.kind} is a map with keys such as {self.usual_keys}"
        )
        if "extends" not in data:
            return data, origins

        try:
            parent = self.find(str(data.pop("extends")), path.parent)
        except InputError as error:
            raise origins.error(("extends",), str(error)) from None
        chain = (*children, path)
        if any(parent.samefile(child) for child in chain):
            loop = " -> ".join(link.name for link in (*chain, parent))
            raise origins.error(("extends",), f"the files extend one another in a loop: {loop}")
        if len(chain) > MAX_EXTENDS:
            raise origins.error(("extends",), f"more than {MAX_EXTENDS} files extend one another")

        inherited, inherited_origins = self.read(parent, chain)
        inherited.pop("name", None)
        return merged(inherited, data), Origins({**inherited_origins, **origins})


def merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return {**base, **{key: merged(base.get(key), value) for key, value in over.items()}}
