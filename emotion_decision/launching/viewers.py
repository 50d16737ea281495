"""The processes that show and record a run. None is needed for it to go on."""

import os

from emotion_decision.errors import InputError
from emotion_decision.launching.address import (
    TOKEN_VARIABLE,
    Address,
    listening_socket,
    token_for,
)
from emotion_decision.launching.plan import Process, node_command, require_mcap
from emotion_decision.launching.settings import RunSettings


def viewers(
    settings: RunSettings, ros_args: list[str], environment: dict[str, str]
) -> list[Process]:
    """Check the port and the file now, and add to `environment` what the page needs."""
    wanted: dict[str, list[str]] = {}
    if settings.dashboard is not None:
        host = settings.dashboard_host
        with listening_socket(host, settings.dashboard) as trial:
            port = trial.getsockname()[1]
        # Chosen here, so that the address outlasts a restart.
        environment[TOKEN_VARIABLE] = Address(host, port, token_for(host, environment)).token
        wanted["dashboard"] = ["-p", f"host:='{host}'", "-p", f"port:={port}"]
    if settings.record:
        require_mcap()
        folder = settings.record.absolute().parent
        if settings.record.exists() or settings.record.suffix != ".mcap":
            raise InputError(f"{settings.record}: a recording needs a new name that ends in .mcap")
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"{settings.record}: cannot write in {folder}")
        wanted["recorder"] = []
    if settings.markers:
        wanted["markers"] = []
    return [
        Process(name, node_command([name], ros_args + more), respawns=True, optional=True)
        for name, more in wanted.items()
    ]
