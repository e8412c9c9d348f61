"""The simulated table, kept beside the saved games, so that it outlasts the simulator as a real one would."""

import logging
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.firmware.own_boards.library import Library
from boardside.firmware.sim.room import Room
from boardside.firmware.sim.set_ups import resume
from boardside.firmware.storage.json_file import read_kept, write_kept
from boardside.firmware.storage.saved_games import Saved

FILE, FORMAT = "table.json", 1

log = logging.getLogger("boardside")


def kept_room(folder: Path, library: Library, saved: Saved, game: str | None, seed: int | None) -> Room:
    """With `game` on the table, or else the last one. One that was not kept is laid out by its journal."""
    kept, packs = read_kept(folder / FILE, FORMAT), library.packs
    boxes = kept["boxes"] if isinstance(kept.get("boxes"), dict) else {}
    unfinished = {j.history.game.name: j.history for j in saved if j.history and not j.history.over}
    first = next(name for name in (game, kept.get("game"), *unfinished, *packs) if name in [*packs])
    room = Room(str(first), packs, seed)
    for name in (name for name in packs if name in boxes or name in unfinished):
        room.lay_out(name)
        if name in unfinished:
            resume(room.things, unfinished[name])
        try:
            if name in boxes:
                room.things.restore(boxes[name])
        except BadInput as error:
            log.warning("%s is laid out afresh, since %s cannot be used: %s", name, folder / FILE, error)
    room.lay_out(str(first))

    def keep() -> None:
        tables = {name: things.to_json() for name, things in room.boxes.items()}
        write_kept(folder / FILE, FORMAT, {"game": room.game, "boxes": tables})

    room.on_change = keep
    keep()
    return room
