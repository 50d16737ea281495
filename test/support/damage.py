"""Ways to damage a document or its bytes, and a cap under which to read the result."""

import resource
import signal
from contextlib import contextmanager
from copy import deepcopy

import psutil
from hypothesis import strategies as st

CAP_SECONDS, CAP_BYTES = 60, 1 << 30

NUMBERS = [0, 1, -1, 2, 0.5, 2.0, 1e-300, 1e-6, 100, 1000, 1e6, 1e14, -1e14, 1e308, 2**63, 10**400]
WORDS = ["", " ", "none", "robot", "*", "a.b", "../x", "/", "~", "\0", "\ud800", "é" * 300, "nan"]
SHAPES = [None, True, False, [], {}, [[]], [0, 0], [1e6, 1e6, 1e6], {"": {}}, float("nan")]
PIECES = [
    *(bytes([byte]) for byte in b"\0\xff\x80\t\r\n ,;:-~*&!?#\"'[]{}|%"),
    *(b"\xff\xff\xff\x7f", bytes(4), b"\xef\xbb\xbf", b"1e999", b"!!binary ", b"<<: ", b"9" * 5000),
]


@contextmanager
def capped():
    """Turn a hang or a runaway allocation into a failure."""

    def hung(*_):
        raise KeyboardInterrupt("the reader hangs")  # which no reader catches

    usual, handler = resource.getrlimit(resource.RLIMIT_DATA), signal.signal(signal.SIGALRM, hung)
    most = psutil.Process().memory_info().data + CAP_BYTES
    resource.setrlimit(resource.RLIMIT_DATA, (most, usual[1]))
    signal.alarm(CAP_SECONDS)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, handler)
        resource.setrlimit(resource.RLIMIT_DATA, usual)


def spliced(content, rng):
    """Return the bytes with a few pieces overwritten, put in, left out or repeated."""
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randint(0, len(content)), rng.randint(0, len(content))
        piece = rng.choice([rng.choice(PIECES), rng.randbytes(1), content[other : other + 20], b""])
        content = content[:at] + piece + content[at + rng.choice([len(piece)] * 2 + [0, 9]) :]
    return content


def altered(document, rng, values=(*NUMBERS * 2, *WORDS, *SHAPES)):
    """Return a copy with a few parts replaced, dropped, repeated or renamed."""
    document = deepcopy(document)
    for _ in range(rng.randint(1, 3)):
        if not document:
            break
        (parent, key), (elsewhere, other) = _any_part(document, rng), _any_part(document, rng)
        match rng.choice(["replace"] * 6 + ["borrow", "drop", "repeat"]):
            case "replace":
                parent[key] = deepcopy(rng.choice(values))
            case "borrow":
                parent[key] = deepcopy(elsewhere[other])
            case "drop":
                del parent[key]
            case _ if isinstance(parent, list):
                parent.append(deepcopy(parent[key]))
            case _:
                parent[rng.choice([str(other), *WORDS])] = deepcopy(parent[key])
    return document


def _any_part(node, rng):
    """Walk down, so that a long table gets no more attention than a single key."""
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key]) or rng.random() < 0.1:
            return node, key
        node = node[key]


randoms = st.randoms(use_true_random=True)
