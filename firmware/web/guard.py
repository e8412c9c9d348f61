"""Access control. Every request passes through here first, WebSockets included."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

from boardside.firmware.web import network
from boardside.firmware.web.pairing import Pairing

COOKIE = "boardside-phone"
PUBLIC_PATHS = re.compile(r"/|/pair|/[Pp]/[0-9]{1,12}")
"""The paths that an unpaired browser may ask for. They lead to the pairing page."""
HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HOST = re.compile(r"([a-z0-9.-]+)(:[0-9]{1,5})?")


class Guard:
    """Admits only requests from the home network, from this page itself, and from a paired browser.

    With no `pairing`, the server is for this computer alone.
    """

    def __init__(self, pairing: Pairing | None, trust_loopback: bool) -> None:
        self._pairing, self._trust_loopback = pairing, trust_loopback or pairing is None
        self._host_names = {"localhost", network.LOOPBACK, *(network.list_host_names() if pairing else ())}

    def is_paired(self, request: web.Request) -> bool:
        if self._trust_loopback and network.is_loopback(request.remote):
            return True
        return self._pairing is not None and self._pairing.knows(request.cookies.get(COOKIE, ""))

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Middleware that refuses a request with 403, or with 401 if it lacks only the pairing."""
        if not network.is_at_home(request.remote):
            raise web.HTTPForbidden(text="Boardside answers only the home network.")
        # Against DNS rebinding: a site whose name is pointed at this device still sends that name.
        host = request.headers.get("Host", "").lower()
        own_address = request.get_extra_info("sockname", ("",))[0]
        if not (parts := _HOST.fullmatch(host)) or parts[1] not in (*self._host_names, own_address):
            raise web.HTTPForbidden(text="Use the address that Boardside gives.")
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            raise web.HTTPForbidden(text="Another site cannot use this page.")
        is_public = PUBLIC_PATHS.fullmatch(request.path)
        if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not is_public:
            raise web.HTTPForbidden(text="Another site cannot use this page.")
        if not is_public and not self.is_paired(request):
            raise web.HTTPUnauthorized(text="Pair this device first: open the address with no path.")
        return await handler(request)

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        """Add the security headers that a response has not set for itself."""
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
