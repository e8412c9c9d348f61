"""Carrying out what a page asks for, on the server's thread."""

import asyncio
from collections.abc import Callable
from typing import Any

from aiohttp import web

from boardside.engine.errors import BadInput, quoted
from boardside.engine.questions import named, needed
from boardside.engine.referee import State
from boardside.engine.referee.messages import Input, Renamed
from boardside.firmware.games import everybody
from boardside.firmware.language import Complaint, _
from boardside.firmware.sim import stagehand
from boardside.firmware.teach import steps
from boardside.firmware.web import commands
from boardside.firmware.web.broadcast import AppContext, Snapshot
from boardside.firmware.web.guard import Guard
from boardside.firmware.web.hub import ON_REQUEST, Client, Hub
from boardside.firmware.web.routes import Routes

COMMANDS = (*commands.FOR_THE_REFEREE, "want", "set", "name", "forget", "carry-on", "teach", "blank")


class CommandHandler:
    def __init__(
        self, hub: Hub, guard: Guard, routes: Routes, household: AppContext, post: Callable[[Input], None]
    ) -> None:
        self._hub, self._guard, self._routes = hub, guard, routes
        self._household, self._post = household, post
        self._reopening: asyncio.Task[None] | None = None

    def _save(self, save: Callable[[], bool], client: Client) -> None:
        def done(saved: asyncio.Future[bool]) -> None:
            if not saved.cancelled() and not saved.result():
                client.refuse(Complaint(_("Changed for now, but the disk will not keep it.")))

        asyncio.get_running_loop().run_in_executor(None, save).add_done_callback(done)

    async def _carry_on(self, client: Client, number: int, state: State) -> None:
        try:
            past = await self._routes.reopened(number)
        except web.HTTPError as refusal:
            client.refuse(Complaint(refusal.text))
            return
        self._post(past)
        if room := self._household.room:
            with room.changing():
                stagehand.carry_on(room, state, past.journal)

    def handle(self, client: Client, command: dict[str, Any], snapshot: Snapshot | None) -> bool:
        """Says whether the pages need telling afresh."""
        context = self._household
        do = named(command, "do", (*COMMANDS, *(commands.FOR_THE_ROOM if context.room else ())))
        if snapshot is None:
            raise Complaint(_("One moment..."))
        state = snapshot.state
        if do in commands.FOR_THE_REFEREE:
            for given in commands.referee_inputs(command, state, snapshot.moment):
                self._post(given)
            return False
        if do == "want":
            wants = {kind for kind in ON_REQUEST if command.get(kind) is True}
            client.wants = frozenset(wants | ({"photo"} if "camera" in wants else set()))
            client.behind.set()
        elif do == "teach":
            context.lesson_worker.ask(client, command, self._routes.work)
        elif do == "blank":
            client.tell("blank", steps.blank(command))
        elif do == "set":
            context.preferences.set(command.get("key"), command.get("value"))
            self._save(context.preferences.save, client)
        elif do == "name":
            context.preferences.rename(seat := named(command, "player", everybody()), command.get("name"))
            self._post(Renamed(seat, context.preferences.names[seat]))
            self._save(context.preferences.save, client)
        elif do == "carry-on":
            if type(number := needed(command, "number")) is not int:
                raise BadInput(f'"number" cannot be {quoted(number)}')
            self._reopening = asyncio.create_task(self._carry_on(client, number, state))
        elif do == "forget" and context.pairing:
            context.pairing.forget_all()
            self._save(context.pairing.save, client)
            for each in self._hub.visitors:
                if not self._guard.is_paired(each.request):
                    each.drop()
        elif context.room:
            with context.room.changing():
                commands.change_room(command, context.room, state, self._post)
        return True
