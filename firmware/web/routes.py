"""The addresses that the server answers."""

import gzip
from collections.abc import Callable
from functools import lru_cache
from importlib import resources
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from boardside.firmware.games import title_of
from boardside.firmware.games.pack import GamePack
from boardside.firmware.own_boards.library import Library
from boardside.firmware.storage.saved_games import Reopened
from boardside.firmware.teach import cards_pdf
from boardside.firmware.voice.sounds import SOUNDS, sound
from boardside.firmware.web import archive, art, door
from boardside.firmware.web.guard import Guard
from boardside.firmware.web.hub import Hub
from boardside.firmware.web.lesson_worker import LessonWorker
from boardside.firmware.web.pairing import Pairing
from boardside.firmware.web.workers import Worker, not_found

T = TypeVar("T")

LONGEST_BODY_BYTES = 1024
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
ART_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"
PDF_POLICY = "default-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'"
NUMBER = "{number:[0-9]{1,9}}"


@lru_cache(maxsize=64)
def _packed_picture(game: GamePack, name: str) -> bytes:
    return gzip.compress(art.picture(game, name), 6)


def _show_pdf(pdf: bytes, name: str) -> web.Response:
    """In the browser's own viewer, which saves it under this name."""
    file_name = quote(name.replace("/", "-"), safe="")
    headers = {
        "Content-Disposition": f"inline; filename*=UTF-8''{file_name}.pdf",
        "Content-Security-Policy": PDF_POLICY,
    }
    return web.Response(body=pdf, content_type="application/pdf", headers=headers)


@web.middleware
async def _in_words(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPNotFound:
        raise not_found() from None


class Routes:
    def __init__(
        self,
        folder: Path,
        guard: Guard,
        hub: Hub,
        pairing: Pairing | None,
        lesson_worker: LessonWorker,
        refresh: Callable[[], None],
        library: Library,
    ) -> None:
        self._folder, self._guard, self._hub, self._pairing, self._refresh = (
            folder,
            guard,
            hub,
            pairing,
            refresh,
        )
        self._lesson_worker, self._library = lesson_worker, library
        self._past: dict[str, GamePack] = {}
        """The boards of the past games that have been listed, which only their journals may know."""
        folders = resources.files(__package__) / "static", resources.files("boardside.firmware") / "fonts"
        self._files = {f.name: f for each in folders for f in each.iterdir() if Path(f.name).suffix in TYPES}
        self._worker, self._printer = Worker("page-worker"), Worker("page-printer")
        """A kit takes seconds, and nothing else waits for one."""

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard.check, _in_words], client_max_size=LONGEST_BODY_BYTES)
        app.on_response_prepare.append(self._guard.add_headers)
        app.on_shutdown.append(self._shut_down)
        app.add_routes(
            [
                web.get("/", self._front),
                web.get("/pair", self._front),
                web.get("/{p:[Pp]}/" + "{code:[0-9]{1,12}}", self._front),
                web.post("/pair", self._knock),
                web.get("/live", self._live),
                web.get("/static/{name}", self._static),
                web.get("/art/{game}/{name}.svg", self._art),
                web.get("/rules/{game}", self._rules),
                web.get("/sounds/{name}.wav", self._sound),
                web.get("/kits/{game}/{paper:a4|letter}.pdf", self._kit),
                web.get(f"/cards/{NUMBER}/" + "{paper:a4|letter}.pdf", self._cards),
                web.get(f"/teach/{NUMBER}.jpg", self._lesson_photo),
                web.get("/games", self._games),
                web.get(f"/games/before/{NUMBER}", self._games),
                web.get(f"/games/{NUMBER}", self._game),
            ]
        )
        return app

    async def _shut_down(self, app: web.Application) -> None:
        self._worker.stop()
        self._printer.stop()
        for client in self._hub.visitors:
            client.drop()

    async def work(self, job: Callable[[], T]) -> T:
        return await self._worker.work(job)

    def _file(self, name: str) -> web.Response:
        if name not in self._files:
            raise web.HTTPNotFound
        return web.Response(body=self._files[name].read_bytes(), content_type=TYPES[Path(name).suffix])

    async def _front(self, request: web.Request) -> web.Response:
        if not self._guard.is_paired(request):
            # The code is only filled in: an app that previews links must not spend it.
            return door.pairing_page(request.match_info.get("code", ""))
        if request.path != "/":
            raise web.HTTPSeeOther("/")
        return self._file("index.html")

    async def _knock(self, request: web.Request) -> web.Response:
        if self._pairing is None:
            raise web.HTTPNotFound
        return await door.knock(request, self._pairing, self._refresh)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        return await self._hub.serve(request, self._refresh)

    async def _static(self, request: web.Request) -> web.Response:
        return self._file(request.match_info["name"])

    def _pack(self, request: web.Request) -> GamePack:
        name = request.match_info["game"]
        return self._library.packs.get(name) or self._past[name]

    async def _art(self, request: web.Request) -> web.Response:
        body = await self.work(lambda: _packed_picture(self._pack(request), request.match_info["name"]))
        headers = {"Content-Security-Policy": ART_POLICY, "Cache-Control": "private, max-age=600"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return web.Response(body=body, content_type=TYPES[".svg"], headers=headers)

    async def _rules(self, request: web.Request) -> web.Response:
        return web.json_response(await self.work(lambda: art.rules(self._pack(request))))

    async def _sound(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in SOUNDS:
            raise web.HTTPNotFound
        return web.Response(body=await self.work(lambda: sound(name)), content_type="audio/wav")

    async def _kit(self, request: web.Request) -> web.Response:
        paper = request.match_info["paper"]
        pdf = await self._printer.work(lambda: art.kit_pdf(self._pack(request), paper))
        return _show_pdf(pdf, f"{title_of(self._pack(request))} ({paper.title()})")

    async def _cards(self, request: web.Request) -> web.Response:
        number, paper = int(request.match_info["number"]), request.match_info["paper"]
        return _show_pdf(
            await self._printer.work(lambda: cards_pdf(number, paper)), f"cards-{number}-{paper}"
        )

    async def _lesson_photo(self, request: web.Request) -> web.Response:
        if (photo := self._lesson_worker.photo) is None:
            raise web.HTTPNotFound
        return web.Response(body=photo, content_type="image/jpeg", headers={"Cache-Control": "no-store"})

    async def _games(self, request: web.Request) -> web.Response:
        before = int(request.match_info["number"]) if "number" in request.match_info else None
        return web.json_response(await self.work(lambda: archive.listing(self._folder, before, self._past)))

    async def reopened(self, number: int) -> Reopened:
        return await self.work(lambda: archive.reopened(self._folder, number))

    async def _game(self, request: web.Request) -> web.Response:
        number = int(request.match_info["number"])
        return web.json_response(await self.work(lambda: archive.steps(self._folder, number, self._past)))
