"""Results go to standard output, and everything else to standard error."""

import json
from collections.abc import Mapping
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
