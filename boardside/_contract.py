"""What every game must do. `boardside.testing.check_game` is the way in."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from boardside.engine import events
from boardside.engine.errors import BadInput
from boardside.engine.game import LEVELS
from boardside.engine.verdicts import Move
from boardside.engine.verdicts import Refusal
from boardside.engine.verdicts import Unfinished
from boardside.engine.match import active_players
from boardside.engine.history import History
from boardside.engine.no_die import awaits_move, is_stalled
from boardside.engine.position import Position
from boardside.firmware.games import kit_reader
from boardside.firmware.games.pack import GamePack
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.camera import photograph, shot_for
from boardside.firmware.sim.players import Players
from boardside.firmware.sim.rig import Rig, table_for
from boardside.firmware.storage.journal import encode_event, parse_journal
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.transcript import describe_event

SEEDS, MOST_EVENTS = 3, 20_000


def check(pack: GamePack) -> None:
    for seed in range(SEEDS):
        random_play_ends_saves_and_reloads(pack, seed)
    the_kit_the_rules_and_the_pictures_agree(pack)
    the_board_alone_says_which_game_it_is(pack)
    a_whole_game_plays_through_the_devices(pack)


def random_game(pack: GamePack, seed: int) -> Iterator[tuple[events.Event, History]]:
    """The history after each event of one game, played straight on the rules."""
    rng, game, under = random.Random(seed), pack.rules, dict[str, str]()
    secrets, first = rng.sample(pack.secrets, len(pack.secrets)), game.start(game.full_set_up, frozenset())
    assert not isinstance(first, Refusal), f"the full set-up is refused: {first}"
    started = events.Started(game.name, first.position, first.options)
    history = History.begin(game, started)
    event: events.Event = started
    for _ in range(MOST_EVENTS):
        yield event, history
        if history.over:
            return
        if is_stalled(match := history.match):
            event = events.AgreedDraw()
        elif match.chance:
            event = events.Drew(match.chance.name, rng.choice(match.chance.options))
        else:
            boards = rng.sample(list(match.boards()), len(match.boards()))
            board = min(boards[:8], key=match.distance_left, default=match.position)
            verdict = match.judge(board)
            assert not isinstance(verdict, Refusal), f"one of its own boards is refused: {verdict}"
            if isinstance(verdict, Unfinished):
                place = verdict.answers[0].place
                under[place] = under.get(place) or secrets.pop()
                event = events.Showed(place, under[place])
            else:
                event = (
                    events.Moved(verdict.finished, verdict.chores)
                    if isinstance(verdict, Move)
                    else events.Moved(board)
                )
        history = history.after(event)
    raise AssertionError(f"nobody has won after {MOST_EVENTS} events")


def random_play_ends_saves_and_reloads(pack: GamePack, seed: int) -> None:
    played, game = list(random_game(pack, seed)), pack.rules
    for (_, before), (event, history) in pairwise(played):
        match = history.match
        assert match.flaw(match.position) is None, "play has led to a board from which it cannot go on"
        assert history.over or match.turn in active_players(match)
        dressed = game.dressed(match.position)
        assert Position.parse(dressed.to_json(), game.places, game.pieces) == dressed
        assert describe_event(before, event, history, pack), f"the transcript says nothing of {event}"
        if awaits_move(match):
            assert match.chance is None
            assert not isinstance(match.judge(match.position), Refusal), "an unchanged board is refused"
    due = next(history.match for _, history in played if awaits_move(history.match))
    assert all(game.choose(due, level, seed).move in due.moves() for level in LEVELS)
    last = played[-1][1]
    assert (last.match.chance, last.match.turn) == (None, None), "a game that is over goes on"
    with pytest.raises(BadInput):
        last.match.moves()
    assert parse_journal(b"".join(encode_event(event, pack) for event, _ in played)).history == last
    assert (
        last.after(events.Undid(len(last.checkpoints))).match.position == last.checkpoints[0].match.position
    )


def the_kit_the_rules_and_the_pictures_agree(pack: GamePack) -> None:
    rules = pack.rules
    assert set(pack.kit.places) == set(rules.places)
    assert {piece.name for piece in pack.kit.pieces} == set(rules.pieces)
    match = rules.start(rules.full_set_up, frozenset())
    assert not isinstance(match, Refusal)
    assert isinstance(rules.start(Position(), frozenset()), Refusal), "an empty board starts a game"
    drawn = [pack.pictures.icon(name, 32).tobytes() for name in rules.pieces if name not in rules.implied]
    assert len(set(drawn)) == len(drawn), "two pieces have one icon"
    for choice in rules.choices(match.players):
        after = rules.chosen(frozenset(), choice, match.players)
        assert pack.words.choice(choice, after, match) != pack.words.choice(choice, frozenset(), match)


def the_board_alone_says_which_game_it_is(pack: GamePack) -> None:
    reading = kit_reader().read(photograph(table_for(pack).draw([]), shot_for(pack.kit.size_mm)))
    assert (reading.status, reading.game, reading.pieces) == ("ok", pack.rules.name, Position()), reading


def a_whole_game_plays_through_the_devices(pack: GamePack) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        rig = Rig(store, ChanceSource(1))
        for doing in Players(rig, pack, random.Random(1)).play(pack.demo_set_up):
            assert rig.loop.state.problem is None, f"{doing} {rig.loop.screen.words}"
            assert not rig.loop.screen.overflowed, f"the OLED cannot hold {rig.loop.screen.words!r}"
