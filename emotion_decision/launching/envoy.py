"""A process that visits the ROS graph for a command, so that how it leaves decides nothing."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar, cast

from emotion_decision.errors import InputError, RunError
from emotion_decision.nodes.membership import LEAVING_SECONDS, AnyNode, Spin, joined, wait_for

_Answer = TypeVar("_Answer")
_HUNG_UP = (EOFError, ConnectionError)


def adopt(environment: Mapping[str, str]) -> None:
    """Make `environment` this process' own. The middleware reads it when ROS is initialised."""
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment)


@contextmanager
def envoy(
    create: Callable[[], AnyNode], question: Callable[[AnyNode, Spin], _Answer]
) -> Iterator[Callable[[], _Answer]]:
    """Create a node in another process, and give a function that has it answer `question`."""
    ours, theirs = multiprocessing.Pipe()

    def serve() -> None:
        os.setsid()  # out of Ctrl-C's reach: it leaves when we hang up or die
        ours.close()
        _answer(theirs, create, question)

    def ask() -> _Answer:
        try:
            ours.send(None)
            answer = ours.recv()
        except _HUNG_UP:
            raise RunError("the process that listens to ROS has died") from None
        if isinstance(answer, InputError | RunError):
            raise answer
        return cast("_Answer", answer)

    process = multiprocessing.get_context("fork").Process(target=serve)
    process.start()
    theirs.close()
    try:
        yield ask
    finally:
        ours.close()
        process.join(2 * LEAVING_SECONDS)
        process.kill()
        process.join()


def _answer(
    line: Connection, create: Callable[[], AnyNode], question: Callable[[AnyNode, Spin], object]
) -> None:
    def spin(seconds: float) -> None:
        if wait_for(line.poll, graph.spin, seconds):  # in mid-answer, only a hang-up can come
            raise EOFError

    with suppress(*_HUNG_UP), ExitStack() as visit:
        line.recv()
        try:
            graph = visit.enter_context(joined([]))
            node = graph.admit(create())
            while True:
                line.send(question(node, spin))
                line.recv()
        except (InputError, RunError) as error:
            line.send(error)
