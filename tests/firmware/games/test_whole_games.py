"""Whole games through the button, camera pictures, the referee and the OLED."""

import random
from contextlib import closing

import pytest

from engine import events
from engine.game import Move
from firmware.games import game_named
from firmware.runtime.chance import ChanceSource
from firmware.sim.players import Players
from firmware.sim.rig import Rig
from firmware.storage.journal import moments, read_journal
from firmware.storage.saved_games import Store
from tests.support.notation import BOARD, position

PACK = game_named("migration")


def happenings(journal):
    found = set()
    for before, event, after in moments(journal):
        if isinstance(event, events.Drew) and event.value == "free":
            found.add("free card")
        if isinstance(event, events.Drew | events.Moved):
            causes = {cause.partition(":")[0] for chore in after.match.chores for cause in chore.causes}
            found |= {{"shark": "jump", "ship": "send-back"}[cause] for cause in causes}
        if isinstance(event, events.Moved):
            assert Move(event.position) in before.match.moves()
            piece = f"penguin:{before.match.turn}"
            old, new = (
                [p for p in b.places_of(piece) if BOARD.is_afloat(p)]
                for b in (before.match.position, event.position)
            )
            swam = any(BOARD.row(place) > 7 for place, _ in before.match.position - event.position)
            if old and old == new and BOARD.row(old[0]) == 6 and not swam:
                found.add("wait")
    return found


@pytest.mark.parametrize(("teams", "seed"), [("RY", 16), ("RGP", 0), ("RYGP", 0)])
def test_a_whole_game(tmp_path, teams, seed):
    with closing(Store(tmp_path)) as store:
        rig = Rig(store, ChanceSource(seed))
        for _ in Players(rig, PACK, random.Random(seed)).play(position(teams=teams)):
            assert rig.display.image.tobytes() == rig.loop.screen.image.tobytes()
            assert not rig.loop.screen.overflowed
            assert rig.loop.report()["problem"] is None
    report, journal = rig.loop.report(), read_journal(tmp_path / "game-0001.jsonl")
    winner = report["winner"]
    assert (report["awaits"], report["screen"]) == ("nothing", f"{winner.title()} wins! Press to play again")
    assert rig.loop.state.view.reading.pieces.at(f"cabana:{winner}") == (f"penguin:{winner}",) * 5
    assert journal.history.match.winner == winner
    assert happenings(journal) == {"free card", "jump", "send-back", "wait"}
    assert rig.said[-1].sound == "fanfare"
