"""Compiles kernels with Numba, which keeps the machine code for later runs."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from emotion_decision.mind.kernel import KERNELS

_Function = TypeVar("_Function", bound=Callable[..., Any])
_PACKAGE = Path(__file__).parents[1]
_registered: set[Callable[..., Any]] = set()
_entry_points: dict[object, Callable[[Any], Any]] = {}


def can_compile() -> bool:
    return find_spec("numba") is not None


@cache
def model_digest() -> str:
    """Return a digest of the source that decides how a life goes."""
    files = sorted(file for part in ("mind", "rooms") for file in (_PACKAGE / part).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def compiled(function: _Function, variant: object) -> _Function:
    """Return a kernel as machine code. Calls of one `variant` must all have the same types."""

    def call(*arguments: Any) -> Any:
        # Numba would otherwise spend a millisecond on working the types out anew.
        if (function, variant) not in _entry_points:
            import numba

            types = (numba.typeof(arguments),)
            _entry_points[function, variant] = _compiled(function).compile(types)
        return _entry_points[function, variant](arguments)

    return cast(_Function, call)


def repeated(function: Callable[..., None], *arguments: Any, compile_it: bool) -> Callable[[], Any]:
    """Return a call of a kernel on fixed arguments.

    Handing arrays to compiled code costs far more than a step, so a generator keeps hold of them.
    """
    if not compile_it:
        return lambda: function(*arguments)
    call: Callable[[], Any] = _compiled(function, for_ever=True)(*arguments).__next__
    return call


@cache
def _compiled(function: Callable[..., Any], *, for_ever: bool = False) -> Any:
    import numba
    from numba.extending import register_jitable

    for kernel in set(KERNELS) - _registered:
        # No kernel allocates, so reference counts, which would cost more than the work, are off.
        register_jitable(_nrt=False, forceinline=True, error_model="numpy")(kernel)
        _registered.add(kernel)

    # Numba's cache watches only this file and the closure, so the closure holds the other files.
    sources = model_digest()

    def once(arguments: Any) -> Any:
        _ = sources
        return function(*arguments)

    def again_and_again(*arguments: Any) -> Any:
        _ = sources
        while True:
            function(*arguments)
            yield 0

    entry = again_and_again if for_ever else once
    entry.__qualname__ = f"{entry.__name__}_{function.__name__}"
    return numba.njit(cache=True)(entry)
