"""Where the page is served, and who may have it."""

import hmac
import ipaddress
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from secrets import token_urlsafe
from urllib.parse import quote, urlsplit

from emotion_decision.errors import InputError

TOKEN_VARIABLE = "EMOTION_DECISION_TOKEN"
SHORTEST_TOKEN = 16


def _as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return host == "localhost" or bool((ip := _as_ip(host)) and ip.is_loopback)


def token_for(host: str, environment: Mapping[str, str]) -> str:
    return environment.get(TOKEN_VARIABLE) or ("" if is_loopback(host) else token_urlsafe())


def listening_socket(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"dashboard: {port} is not a port")
    if host != "localhost" and not _as_ip(host):
        raise InputError(f"dashboard host: '{host}' is not an IP address")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        problem = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"dashboard: cannot listen on {host}, port {port}: {problem}. Port 0 picks a free one"
        ) from None


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    token: str  # required unless the host is loopback

    def __post_init__(self) -> None:
        if (self.token or not is_loopback(self.host)) and len(self.token) < SHORTEST_TOKEN:
            raise InputError(f"{TOKEN_VARIABLE} must have at least {SHORTEST_TOKEN} characters")

    @property
    def url(self) -> str:
        everywhere = bool((ip := _as_ip(self.host)) and ip.is_unspecified)
        host = socket.gethostname() if everywhere else self.host
        query = f"?token={quote(self.token, safe='')}" if self.token else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{query}"

    def refusal(self, host_header: str, origin: str | None, token: str) -> str | None:
        """Say why a request is refused, if it is."""
        try:
            host = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            host = ""
        # Another site can point a name of its own at this address, but never a number.
        name = socket.gethostname().lower()
        ours = not is_loopback(self.host) and (_as_ip(host) or host in (name, f"{name}.local"))
        if not (is_loopback(host) or ours):
            return "unknown host"
        if origin is not None and origin.partition("://")[2] != host_header:
            return "requests from other sites are refused"
        given = token.encode(errors="replace")
        if self.token and not hmac.compare_digest(given, self.token.encode(errors="replace")):
            return "open the address that was printed at the start, with its token"
        return None
