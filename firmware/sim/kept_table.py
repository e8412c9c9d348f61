"""The simulated table, kept beside the saved games, so that it outlasts the simulator as a real one would."""

import logging
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.firmware.own_boards.library import Library
from boardside.firmware.sim.room import Room
from boardside.firmware.sim.set_ups import lay_out_saved_game
from boardside.firmware.storage.json_file import read_json_file, write_json_file
from boardside.firmware.storage.saved_games import LatestJournals

FILE, FORMAT = "table.json", 1

log = logging.getLogger("boardside")


def restore_room(
    folder: Path, library: Library, saved: LatestJournals, game: str | None, seed: int | None
) -> Room:
    """Build the room from its saved file, and have it save itself whenever it changes.

    `game` is put on the table, or else the game that was there last. An unfinished game whose pieces were not
    saved is laid out from its journal.
    """
    stored, packs = read_json_file(folder / FILE, FORMAT), library.packs
    boxes = stored["boxes"] if isinstance(stored.get("boxes"), dict) else {}
    unfinished = {
        journal.history.game.name: journal.history
        for journal in saved
        if journal.history and not journal.history.over
    }
    first = next(name for name in (game, stored.get("game"), *unfinished, *packs) if name in [*packs])
    room = Room(str(first), packs, seed)
    for name in (name for name in packs if name in boxes or name in unfinished):
        room.lay_out(name)
        if name in unfinished:
            lay_out_saved_game(room.piece_box, unfinished[name])
        try:
            if name in boxes:
                room.piece_box.restore(boxes[name])
        except BadInput as error:
            log.warning("%s is laid out afresh, since %s cannot be used: %s", name, folder / FILE, error)
    room.lay_out(str(first))

    def save() -> None:
        tables = {name: piece_box.to_json() for name, piece_box in room.boxes.items()}
        write_json_file(folder / FILE, FORMAT, {"game": room.game, "boxes": tables})

    room.on_change = save
    save()
    return room
