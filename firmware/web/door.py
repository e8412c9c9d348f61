"""The pairing page. It is a self-contained form, since an unpaired browser is served nothing else."""

import asyncio
from collections.abc import Callable
from html import escape
from importlib import resources
from string import Template
from urllib.parse import parse_qs

from aiohttp import web

from boardside.firmware.language import N_, _, current_language
from boardside.firmware.web.guard import COOKIE
from boardside.firmware.web.pairing import Pairing, Refused

COOKIE_LIFETIME_S = 400 * 86_400
READ_BODY_S = 5.0
POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'"
)
REFUSALS = {
    Refused.TOO_SOON: (429, N_("Too fast. Wait a second, then try again.")),
    Refused.NO_CODE: (403, N_("The screen shows no code now. Ask for a new one.")),
    Refused.WRONG: (403, N_("That is not the code on the screen.")),
}


def render_pairing_page(code: str = "", error: str = "", status: int = 200) -> web.Response:
    """Render the form, with `code` filled in and `error` shown."""
    words = {
        "language": current_language(),
        "title": _("Connect a phone"),
        "how": _(
            "Hold Boardside's button for two seconds. Press until the screen says “{item}”, and hold again."
        ).format(item=_("Connect a phone")),
        "label": _("The code on the screen"),
        "connect": _("Connect"),
        "code": code,
        "complaint": error,
    }
    template = Template(resources.files(__package__).joinpath("door.html").read_text(encoding="utf-8"))
    return web.Response(
        text=template.substitute({key: escape(text) for key, text in words.items()}),
        status=status,
        content_type="text/html",
        headers={"Content-Security-Policy": POLICY, "Cache-Control": "no-store"},
    )


async def submit_code(request: web.Request, pairing: Pairing, on_paired: Callable[[], None]) -> web.Response:
    """Check a submitted code. If it is right, set the phone's cookie and redirect to the page."""
    try:
        body = await asyncio.wait_for(request.read(), READ_BODY_S)
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
    answer = pairing.guess(parse_qs(body.decode(errors="replace")).get("code", [""])[0])
    if isinstance(answer, Refused):
        status, error = REFUSALS[answer]
        return render_pairing_page(error=_(error), status=status)
    await asyncio.to_thread(pairing.save)
    on_paired()
    response = web.Response(status=303, headers={"Location": "/"})
    response.set_cookie(COOKIE, answer, max_age=COOKIE_LIFETIME_S, httponly=True, samesite="Lax")
    return response
