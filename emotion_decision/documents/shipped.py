"""Finds a file by its path, or by the name of one that comes with the package."""

from dataclasses import dataclass
from pathlib import Path

from emotion_decision.errors import InputError, suggestion

CONFIG = (Path(__file__).parents[1] / "config").resolve()


@dataclass(frozen=True)
class Shipped:
    kind: str
    suffix: str

    def shipped(self) -> dict[str, Path]:
        paths = (CONFIG / f"{self.kind}s").glob(f"*{self.suffix}")
        return dict(sorted((path.stem, path) for path in paths))

    def find(self, name: str | Path, folder: Path = Path()) -> Path:
        """Return the file that `name` means in `folder`, or else the shipped one so named."""
        try:
            if (path := folder / Path(name).expanduser()).is_file():
                return path
        except (OSError, RuntimeError, ValueError) as error:
            raise InputError(f"{name}: {getattr(error, 'strerror', error)}") from None
        shipped = self.shipped()
        if (stem := str(name).removesuffix(self.suffix)) in shipped:
            return shipped[stem]
        hint = suggestion(str(name), shipped)
        raise InputError(f"'{name}' is no file and no shipped {self.kind}; {hint}")


def read_at_most(path: Path, megabytes: float) -> bytes:
    most = int(megabytes * 2**20)
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > most:
        size = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} KB"
        raise InputError(f"{path}: larger than the limit of {size}")
    return content
