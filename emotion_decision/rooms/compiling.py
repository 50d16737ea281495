"""Compiles kernels with Numba, which keeps the machine code for later runs."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from emotion_decision.mind.kernel import DISPATCHERS, KERNELS

_PACKAGE = Path(__file__).parents[1]
# No kernel allocates, so reference counts, which would cost more than the work, are off.
_OPTIONS = {"_nrt": False, "forceinline": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_registered: set[Callable[..., Any]] = set()
_entry_points: dict[object, Callable[[Any], Any]] = {}


def can_compile() -> bool:
    return find_spec("numba") is not None


@cache
def model_digest() -> str:
    """Return a digest of the source that decides how a life goes."""
    files = sorted(file for part in ("mind", "rooms") for file in (_PACKAGE / part).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def call(function: Any, variant: str | None, *arguments: Any) -> Any:
    """Call a kernel. Calls of one `variant` must have the same types; None is not compiled."""
    return _run(_once, function, variant, arguments)


def rounds(function: Any, variant: str | None, *arguments: Any) -> Iterator[Any]:
    """Yield `state = function(state, round, *rest)` for ever. The first argument is the state.

    Handing arrays to compiled code costs far more than a step, and this does it only once.
    """
    generator: Iterator[Any] = _run(_for_ever, function, variant, (arguments[0], arguments[1:]))
    return generator


def _once(function: Any) -> Any:
    def entry(arguments: Any) -> Any:
        return function(*arguments)

    return entry


def _for_ever(function: Any) -> Any:
    def entry(arguments: Any) -> Any:
        (state, rest), count = arguments, 0
        while True:
            state = function(state, count, *rest)
            count += 1
            yield state

    return entry


def _run(wrap: Callable[[Any], Any], function: Any, variant: str | None, arguments: Any) -> Any:
    if variant is None:
        return wrap(function)(arguments)
    # Numba's own dispatch would spend a millisecond on working the types out at each call.
    if (function, variant) not in _entry_points:
        entry = wrap(function)
        # Numba's cache watches only the entry's own file, so its name stands for all the others.
        entry.__qualname__ = f"{function.__name__}_{model_digest()}"
        with _compiler() as numba:
            dispatcher = numba.njit(cache=True, no_cfunc_wrapper=True)(entry)
            _entry_points[function, variant] = dispatcher.compile((numba.typeof(arguments),))
    return _entry_points[function, variant](arguments)


@contextmanager
def _compiler() -> Iterator[Any]:
    import numba
    from numba.extending import overload, register_jitable

    for kernel in set(KERNELS) - _registered:
        register_jitable(**_OPTIONS)(kernel)
    for by_learner in set(DISPATCHERS) - _registered:
        overload(by_learner, jit_options=_OPTIONS, strict=False)(_version_picker(by_learner))
    _registered.update(KERNELS, DISPATCHERS)

    # Vectorising loops of a few elements slows both the compiler and the code.
    usual, numba.config.LOOP_VECTORIZE = numba.config.LOOP_VECTORIZE, 0
    try:
        yield numba
    finally:
        numba.config.LOOP_VECTORIZE = usual


def _version_picker(by_learner: Any) -> Callable[..., Any]:
    return lambda learner, *_: by_learner.dispatch(getattr(learner, "instance_class", object))
