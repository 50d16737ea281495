"""Results go to standard output, and everything else to standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def note(text: str) -> None:
    click.echo(text, err=True)


def print_json(result: Mapping[str, Any]) -> None:
    click.echo(json.dumps(result))


def print_table(rows: Mapping[str, object]) -> None:
    width = max(map(len, rows))
    for label, value in rows.items():
        click.echo(f"{label:<{width}}  {value}")


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar or, with no terminal, a line now and then."""
    if not sys.stderr.isatty():
        yield _now_and_then(10, lambda done: note(f"{100 * done // total}% done"))
        return
    from rich.console import Console
    from rich.progress import Progress

    # With no thread of its own, the bar is safe to fork beside.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Preparing (the first run compiles)", total=total)
        yield _now_and_then(
            0.1, lambda done: bar.update(task, completed=done, description="Living", refresh=True)
        )


def _now_and_then(seconds: float, show: Callable[[int], object]) -> Callable[[int], None]:
    done, shown_at = 0, time.monotonic()

    def advance(count: int) -> None:
        nonlocal done, shown_at
        done += count
        if count and time.monotonic() > shown_at + seconds:
            shown_at = time.monotonic()
            show(done)

    return advance
