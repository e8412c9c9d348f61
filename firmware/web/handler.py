"""Carrying out a page's commands, on the server's thread."""

import asyncio
from collections.abc import Callable
from typing import Any

from aiohttp import web

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.questions import require_key, require_name
from boardside.engine.referee import State
from boardside.engine.referee.messages import Input, Renamed
from boardside.firmware.games import all_players
from boardside.firmware.language import UserError, _
from boardside.firmware.sim import stagehand
from boardside.firmware.teach import steps
from boardside.firmware.web import commands
from boardside.firmware.web.broadcast import AppContext, Snapshot
from boardside.firmware.web.guard import Guard
from boardside.firmware.web.hub import ON_REQUEST, Client, Hub
from boardside.firmware.web.routes import Routes

COMMANDS = (*commands.REFEREE_COMMANDS, "want", "set", "name", "forget", "carry-on", "teach", "blank")


class CommandHandler:
    """Passes each command on to the referee, the preferences, the lesson or the simulator's table."""

    def __init__(
        self, hub: Hub, guard: Guard, routes: Routes, context: AppContext, post: Callable[[Input], None]
    ) -> None:
        self._hub, self._guard, self._routes = hub, guard, routes
        self._context, self._post = context, post
        self._reopening: asyncio.Task[None] | None = None

    def _save(self, save: Callable[[], bool], client: Client) -> None:
        """Run `save` on another thread, and tell the client if it fails."""

        def done(saved: asyncio.Future[bool]) -> None:
            if not saved.cancelled() and not saved.result():
                client.refuse(UserError(_("Changed for now, but the disk will not keep it.")))

        asyncio.get_running_loop().run_in_executor(None, save).add_done_callback(done)

    async def _carry_on(self, client: Client, number: int, state: State) -> None:
        """Load a saved game, and offer it to the referee."""
        try:
            past = await self._routes.reopen_game(number)
        except web.HTTPError as refusal:
            client.refuse(UserError(refusal.text))
            return
        self._post(past)
        if room := self._context.room:
            with room.changing():
                stagehand.resume_game(room, state, past.journal)

    def handle(self, client: Client, command: dict[str, Any], snapshot: Snapshot | None) -> bool:
        """Carry out a command. Returns whether the pages need a fresh broadcast."""
        context = self._context
        action = require_name(command, "do", (*COMMANDS, *(commands.ROOM_COMMANDS if context.room else ())))
        if snapshot is None:
            raise UserError(_("One moment..."))
        state = snapshot.state
        if action in commands.REFEREE_COMMANDS:
            for given in commands.parse_referee_inputs(command, state, snapshot.moment):
                self._post(given)
            return False
        if action == "want":
            wants = {kind for kind in ON_REQUEST if command.get(kind) is True}
            client.wants = frozenset(wants | ({"photo"} if "camera" in wants else set()))
            client.has_news.set()
        elif action == "teach":
            context.lesson_worker.start_step(client, command, self._routes.run_in_worker)
        elif action == "blank":
            client.send("blank", steps.make_blank_grid(command))
        elif action == "set":
            context.preferences.set(command.get("key"), command.get("value"))
            self._save(context.preferences.save, client)
        elif action == "name":
            context.preferences.rename(
                seat := require_name(command, "player", all_players()), command.get("name")
            )
            self._post(Renamed(seat, context.preferences.names[seat]))
            self._save(context.preferences.save, client)
        elif action == "carry-on":
            if type(number := require_key(command, "number")) is not int:
                raise BadInput(f'"number" cannot be {short_repr(number)}')
            self._reopening = asyncio.create_task(self._carry_on(client, number, state))
        elif action == "forget" and context.pairing:
            context.pairing.forget_all()
            self._save(context.pairing.save, client)
            for other in self._hub.clients:
                if not self._guard.is_paired(other.request):
                    other.drop()
        elif context.room:
            with context.room.changing():
                commands.change_room(command, context.room, state, self._post)
        return True
