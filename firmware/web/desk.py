"""Carrying out what a page asks for, on the server's thread."""

import asyncio
from collections.abc import Callable
from typing import Any

from aiohttp import web

from boardside.engine.errors import BadInput, quoted
from boardside.engine.questions import needed
from boardside.engine.referee import State
from boardside.engine.referee.messages import Input, Renamed
from boardside.firmware.games import everybody
from boardside.firmware.language import Complaint, _
from boardside.firmware.sim import stagehand
from boardside.firmware.web import classroom, orders
from boardside.firmware.web.broadcast import Household, Snapshot
from boardside.firmware.web.guard import Guard
from boardside.firmware.web.hub import ON_REQUEST, Hub, Visitor
from boardside.firmware.web.routes import Routes

ORDERS = (*orders.FOR_THE_REFEREE, "want", "set", "name", "forget", "carry-on", "teach", "blank")


class Desk:
    def __init__(
        self, hub: Hub, guard: Guard, routes: Routes, household: Household, post: Callable[[Input], None]
    ) -> None:
        self._hub, self._guard, self._routes = hub, guard, routes
        self._household, self._post = household, post
        self._reopening: asyncio.Task[None] | None = None

    def _save(self, save: Callable[[], bool], visitor: Visitor) -> None:
        def done(saved: asyncio.Future[bool]) -> None:
            if not saved.cancelled() and not saved.result():
                visitor.refuse(Complaint(_("Changed for now, but the disk will not keep it.")))

        asyncio.get_running_loop().run_in_executor(None, save).add_done_callback(done)

    async def _carry_on(self, visitor: Visitor, number: int, state: State) -> None:
        try:
            past = await self._routes.reopened(number)
        except web.HTTPError as refusal:
            visitor.refuse(Complaint(refusal.text))
            return
        self._post(past)
        if room := self._household.room:
            with room.changing():
                stagehand.carry_on(room, state, past.journal)

    def obey(self, visitor: Visitor, order: dict[str, Any], snapshot: Snapshot | None) -> bool:
        """Says whether the pages need telling afresh."""
        house = self._household
        do = orders.named(order, "do", (*ORDERS, *(orders.FOR_THE_ROOM if house.room else ())))
        if snapshot is None:
            raise Complaint(_("One moment..."))
        state = snapshot.state
        if do in orders.FOR_THE_REFEREE:
            for given in orders.referee_inputs(order, state, snapshot.moment):
                self._post(given)
            return False
        if do == "want":
            wants = {kind for kind in ON_REQUEST if order.get(kind) is True}
            visitor.wants = frozenset(wants | ({"photo"} if "camera" in wants else set()))
            visitor.behind.set()
        elif do == "teach":
            house.teacher.ask(visitor, order, self._routes.work)
        elif do == "blank":
            visitor.tell("blank", classroom.blank(order))
        elif do == "set":
            house.preferences.set(order.get("key"), order.get("value"))
            self._save(house.preferences.save, visitor)
        elif do == "name":
            house.preferences.rename(seat := orders.named(order, "player", everybody()), order.get("name"))
            self._post(Renamed(seat, house.preferences.names[seat]))
            self._save(house.preferences.save, visitor)
        elif do == "carry-on":
            if type(number := needed(order, "number")) is not int:
                raise BadInput(f'"number" cannot be {quoted(number)}')
            self._reopening = asyncio.create_task(self._carry_on(visitor, number, state))
        elif do == "forget" and house.pairing:
            house.pairing.forget_all()
            self._save(house.pairing.save, visitor)
            for each in self._hub.visitors:
                if not self._guard.is_paired(each.request):
                    each.drop()
        elif house.room:
            with house.room.changing():
                orders.change_room(order, house.room, state, self._post)
        return True
