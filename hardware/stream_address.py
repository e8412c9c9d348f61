"""A stream's address as people type it, and keeping its secrets out of what is shown."""

import re
from urllib.parse import quote, unquote_to_bytes

HIDDEN = "***"
EXAMPLE = "http://192.168.1.20:8080/video"

_SCHEME = r"(?P<scheme>https?|rtsp)://"
_HOST = r"(?P<host>(?:[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?)"
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        # The standard one, if any @ after the host is in a query's value, as in /video?user=ann@example.com.
        _SCHEME + r"(?:(?P<login>[^/?#]*)@)?" + _HOST + r"(?P<rest>/[^@?]*\?[^@=]*=.*|(?:[/?#][^@]*)?)",
        # Otherwise the login runs to the last @, whatever it holds.
        _SCHEME + r"(?P<login>.*)@" + _HOST + r"(?P<rest>(?:[/?#][^@]*)?)",
    )
]
# The word that has a login, a scheme or a query, however mistyped, and all that follows it on its line.
_ADDRESS_ONWARDS = re.compile(r"(?<!\S)(?=\S*(?:@|:/|\?\S)|[^\s:]*:\S.*@).*")


class StreamAddress:
    """An http, https or rtsp address. `str` and `repr` give only its scheme and host.

    Attributes:
        url: The whole address, with its login escaped. It is for opening the stream, and never for showing.

    Raises:
        ValueError: If the text is no such address. The message does not quote it.
    """

    def __init__(self, text: str) -> None:
        parts = next(filter(None, (reading.fullmatch(text) for reading in _PATTERNS)), None)
        if parts is None or int(parts["port"] or 0) > 65535:
            raise ValueError("not an http, https or rtsp address")
        scheme, login, rest = parts["scheme"].lower(), parts["login"] or "", parts["rest"]
        escaped = ":".join(quote(unquote_to_bytes(part), safe="") for part in login.split(":", 1))
        self.url = f"{scheme}://{escaped}{'@' * bool(login)}{parts['host']}{rest.replace(' ', '%20')}"
        # Where the text can be read in two ways, what was taken for the host may be part of a secret.
        is_ambiguous = "@" in rest or re.search("[/?#]", login)
        self._shown = f"{scheme}://{HIDDEN if is_ambiguous else parts['host']}"

    def __repr__(self) -> str:
        return self._shown

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StreamAddress) and other.url == self.url

    def __hash__(self) -> int:
        return hash(self.url)


def may_hold_address(text: str) -> bool:
    """Whether a text may hold a stream's address. It errs towards yes: a mistyped one has a password too."""
    return _ADDRESS_ONWARDS.search(text) is not None


def hide_addresses(text: str) -> str:
    """Cut each line short where an address may begin."""
    return _ADDRESS_ONWARDS.sub(HIDDEN, text)
