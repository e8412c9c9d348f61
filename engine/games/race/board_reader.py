"""Reading a race's board file. docs/makers/races.md describes it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import fields
from functools import cache
from importlib import resources
from itertools import product
from typing import Any, TypeVar

from boardside.engine.board_file import SHARED_KEYS, BoardFile, suggest_word
from boardside.engine.errors import BadInput, Cause, short_repr
from boardside.engine.games.race import track as tracks
from boardside.engine.games.race.board import EXACT, FINISHES, MEETINGS, PAIRS, SWAP, Board, Rules
from boardside.engine.games.race.dice import DOUBLES, THROWS, throw_of, total_of
from boardside.engine.games.race.track import COLOURS, SHAPES, WIDEST_GRID, Cell, Track
from boardside.engine.games.race.walks import Endless, Walks
from boardside.engine.match import FEWEST_PLAYERS, Value

T = TypeVar("T")

KIND = "race"
PRESETS = ("ludo", "ludo52", "goose", "ladders")
"""The races that come with Boardside. Each is a file in this folder."""
SQUARES, PIECES, TURNS, TRIES = range(6, 201), range(1, 5), range(1, 10), range(1, 4)
MOST_PLAYERS, MOST_PLACES = 4, 200
TABLES = ("jumps", "waits", "openings")
SQUARE_LISTS = ("safe", "stars", "repeats", "rerolls", "traps")
NUMBERED_KEYS, ROUTE_KEYS = ("squares", "shape", "columns"), ("routes", "yards", "home", "home_squares")
TRACK_KEYS = (*NUMBERED_KEYS, *ROUTE_KEYS, *SQUARE_LISTS, *TABLES)
KEYS = ("players", *NUMBERED_KEYS, *ROUTE_KEYS, *(field.name for field in fields(Rules)))


@cache
def _preset_file(kind: str) -> BoardFile:
    return BoardFile(resources.files(__package__).joinpath(f"{kind}.toml").read_text(encoding="utf-8"))


@cache
def preset(kind: str) -> Board:
    """One of `PRESETS`. The tests prove that it can be finished, so no start has to."""
    return _Reader(_preset_file(kind), kind, {}).read()


def board_of(file: BoardFile, kind: str) -> Board:
    """The board in a file. One that names a preset gives only what differs from it. Raises `BadBoard`."""
    inherited = {} if kind == KIND else _Reader(_preset_file(kind), kind, {}).values
    reader = _Reader(file, kind, inherited)
    reader.check_finishable(board := reader.read())
    return board


class _Reader:
    """Turns a file's keys into a `Board`. A bad value is noted with its line, and reading goes on."""

    def __init__(self, file: BoardFile, kind: str, inherited: Mapping[str, Any]) -> None:
        self._file, self._kind, self._lines = file, kind, dict[str, int]()
        own: dict[str, Any] = {}
        for key in file.keys:
            table, _, name = key.rpartition(".")
            # TOML puts a key that was added at the end of the file into the last table.
            if name in KEYS and table in ("", *TABLES):
                own[name], self._lines[name] = file.value(key), file.line(key)
            elif table in TABLES and isinstance(entries := own.setdefault(table, {}), dict):
                entries[name], self._lines[key] = file.value(key), file.line(key)
            elif key not in SHARED_KEYS or key == "map":
                word = key.partition(".")[0]
                file.add_mistake(
                    file.line(key), f"no such key: {short_repr(word)}; {suggest_word(word, KEYS)}"
                )
        has_own_track = "squares" in own or "routes" in own
        self._inherited = inherited
        self.values = {k: v for k, v in inherited.items() if not (has_own_track and k in TRACK_KEYS)} | own
        if "squares" in own and "shape" in inherited:
            self.values.setdefault("shape", inherited["shape"])

    def read(self) -> Board:
        title, players = (
            self._file.title(),
            self._read("players", self._parse_players, COLOURS[:MOST_PLAYERS]),
        )
        track = self._read_routes(players) if "routes" in self.values else self._read_numbered(players)
        plain = self._read_plain_rules()
        if track is None:
            self._file.raise_if_mistakes()
        assert track is not None
        rules = Rules(**plain, **self._read_special_squares(track, plain["dice"]))
        self._check_rules_fit(track, rules)
        self._file.raise_if_mistakes()
        return Board(self._kind, track, rules, title)

    def _refuse(self, key: str, text: str) -> None:
        table = key.partition(".")[0]
        lines = (line for each, line in self._lines.items() if each.partition(".")[0] == table)
        self._file.add_mistake(self._lines.get(key) or next(lines, self._file.line("game")), text)

    def _read(self, key: str, parse: Callable[[Any], T], default: T) -> T:
        try:
            return parse(self.values[key]) if key in self.values else default
        except BadInput as error:
            self._refuse(key, f"{key}: {error}")
            return default

    # The track.

    @staticmethod
    def _parse_players(value: object) -> tuple[str, ...]:
        players = tuple(_word(each, COLOURS) for each in _items(value))
        if not FEWEST_PLAYERS <= len(players) <= MOST_PLAYERS or len(set(players)) < len(players):
            raise BadInput(f"list {FEWEST_PLAYERS} to {MOST_PLAYERS} different colours")
        return players

    def _read_numbered(self, players: tuple[str, ...]) -> Track | None:
        if "squares" not in self.values:
            self._file.has("squares", "add squares = 60, or give routes")
            return None
        for key in self.values.keys() & ROUTE_KEYS:
            self._refuse(key, f"{key} goes with routes, and not with squares")
        if "routes" in self._inherited:
            self._refuse("squares", 'this game has routes; its boards are game = "ludo" and game = "ludo52"')
        squares = self._read("squares", lambda value: _number(value, SQUARES), 0)
        shape = self._read("shape", lambda value: _word(value, SHAPES), SHAPES[0])
        widths = range(max(2, -(-squares // WIDEST_GRID)), WIDEST_GRID + 1)
        columns = self._read("columns", lambda value: _number(value, widths), tracks.usual_columns(squares))
        return tracks.number_track(players, squares, shape, min(columns, squares)) if squares else None

    def _read_routes(self, players: tuple[str, ...]) -> Track | None:
        def for_each_player(
            parse: Callable[[str], Sequence[Cell]],
        ) -> Callable[[object], list[Sequence[Cell]]]:
            def parse_all(value: object) -> list[Sequence[Cell]]:
                if len(texts := _items(value)) != len(players):
                    raise BadInput(f"give one for each of the {len(players)} players, not {len(texts)}")
                return [parse(_text(each)) for each in texts]

            return parse_all

        for key in self.values.keys() & NUMBERED_KEYS:
            self._refuse(key, f"a board has {key} or routes, and not both")
        if "yards" not in self.values:
            self._refuse("routes", 'routes need yards, such as yards = ["a1-d4", "h8-k11"]')
        mistakes = len(self._file.mistakes)
        runs = self._read("routes", for_each_player(tracks.parse_run), list[Sequence[Cell]]())
        yards = self._read("yards", for_each_player(tracks.parse_area), list[Sequence[Cell]]())
        home = self._read("home", lambda value: tracks.parse_area(_text(value)), tuple[Cell, ...]())
        home_squares = self._read("home_squares", lambda value: _number(value, PIECES), 1)
        if len(self._file.mistakes) > mistakes or not yards:
            return None
        try:
            return tracks.route_track(players, runs, yards, home, home_squares, MOST_PLACES)
        except BadInput as error:
            self._refuse("routes", f"routes: {error}")
            return None

    # The rules.

    def _read_plain_rules(self) -> dict[str, Any]:
        """The rules that name no square."""
        dice = self._read("dice", lambda value: _number(value, range(1, 3)), 1)
        totals = range(dice, total_of(THROWS[dice][-1]) + 1)

        def parse_again(item: object) -> Value:
            return DOUBLES if dice == 2 and str(item).strip().lower() == DOUBLES else _number(item, totals)

        parsers: dict[str, Callable[[Any], object]] = {
            "pieces": lambda value: _number(value, PIECES),
            "finish": lambda value: _word(value, FINISHES),
            "enter": lambda value: tuple(sorted({_number(each, totals) for each in _items(value)})),
            "tries": lambda value: _number(value, TRIES),
            "again": lambda value: tuple(sorted({*map(parse_again, _items(value))}, key=str)),
            "meeting": lambda value: _word(value, MEETINGS),
            "pairs": lambda value: _word(value, PAIRS),
            **dict.fromkeys(("must_enter", "lose_third", "rescue"), _flag),
        }
        usual = Rules()
        return {"dice": dice} | {
            key: self._read(key, each, getattr(usual, key)) for key, each in parsers.items()
        }

    def _read_special_squares(self, track: Track, dice: int) -> dict[str, Any]:
        def square(value: object) -> str:
            return _square(value, track)

        def squares(value: object) -> tuple[str, ...]:
            return tuple(sorted({square(each) for each in _items(value)}))

        def jump(source: str, value: object) -> tuple[str, str | None]:
            source, is_restart = square(source), str(value).strip().lower() in ("0", "start")
            target = None if is_restart else _square(value, track, may_be_home=True)
            if any(source in route and target not in (None, *route) for route in track.routes.values()):
                raise BadInput(f"{target} is not on the route of everybody who passes {source}")
            return source, target

        def opening(throw: str, value: object) -> tuple[Value, str]:
            faces = [_number(face, range(1, 7)) for face in throw.split("+")]
            if not track.is_numbered or len(faces) > 2:
                raise BadInput('an opening is a throw such as "3+6", on a numbered track')
            return throw_of(*faces), _square(value, track, may_be_home=True)

        openings = self._read_table("openings", opening)
        return {
            **{key: self._read(key, squares, tuple[str, ...]()) for key in SQUARE_LISTS},
            "jumps": self._read_table("jumps", jump),
            "waits": self._read_table("waits", lambda place, turns: (square(place), _number(turns, TURNS))),
            "openings": {throw: place for throw, place in openings.items() if throw in THROWS[dice]},
        }

    def _read_table(self, table: str, parse: Callable[[str, object], tuple[T, Any]]) -> dict[T, Any]:
        entries, found = self.values.get(table, {}), dict[T, Any]()
        if not isinstance(entries, dict):
            if entries != []:
                self._refuse(table, f"write [{table}] on a line of its own, and then a line for each")
            return {}
        for name, value in entries.items():
            try:
                key, parsed = parse(name, value)
                if key in found:
                    raise BadInput("it is there twice")
                found[key] = parsed
            except BadInput as error:
                self._refuse(f"{table}.{name}", f"{table}, {short_repr(name)}: {error}")
        return found

    def _check_rules_fit(self, track: Track, rules: Rules) -> None:
        if track.is_numbered and len(track.cells) <= len(track.players) * rules.pieces:
            self._refuse("squares", "the track needs more squares than all the players have pieces")
        if rules.meeting == SWAP and not track.is_numbered:
            self._refuse("meeting", "pieces can swap only on a numbered track")
        if track.home_squares > 1 and (
            rules.finish != EXACT or rules.pieces > track.home_squares or rules.dice > 1
        ):
            text = "several home squares need one die, an exact finish, and a square for each piece"
            self._refuse("home_squares", text)
        effects = {
            "jumps": rules.jumps,
            "repeats": rules.repeats,
            "rerolls": rules.rerolls,
            "waits": rules.waits,
        }
        for place in track.cells:
            if len(keys := [key for key, places in effects.items() if place in places]) > 1:
                text = f"square {place} is in both {keys[0]} and {keys[1]}"
                self._refuse(f"{keys[0]}.{place}", Cause.of("two-marks", text, place=place))

    def check_finishable(self, board: Board) -> None:
        """Raises `BadBoard` for an endless chain of jumps, or a square from which nobody gets home."""
        walks, track = Walks(board.track, board.rules), board.track
        try:
            self._check_jumps_end(board.rules)
            for player in track.distinct:
                # A piece that is let stand may be anywhere, so every square is tried.
                for start, throw in product(
                    range(track.last_step(player)), dict.fromkeys(board.rules.throws)
                ):
                    walks.walk(player, start, throw)
                if (step := walks.find_dead_end(player)) is not None:
                    place = track.routes[player][step] or "the start"
                    text = f"the finish cannot be reached: no rolls lead there from {place}"
                    near = (f"jumps.{at}" for at in track.routes[player][step:] if at in board.rules.jumps)
                    self._refuse(next(near, "finish"), Cause.of("no-finish", text, place=place))
        except Endless as circle:
            place = circle.args[0]
            text = f"an endless chain of jumps goes through {place}"
            key = f"jumps.{place}" if place in board.rules.jumps else "repeats"
            self._refuse(key, Cause.of("endless", text, place=place))
        self._file.raise_if_mistakes()

    @staticmethod
    def _check_jumps_end(rules: Rules) -> None:
        """Raises `Endless` for a circle of jumps, even one on which no roll can land."""
        for start in rules.jumps:
            place: str | None = start
            for _ in rules.jumps:
                place = rules.jumps.get(place or "")
                if place == start:
                    raise Endless(start)


def _items(value: object) -> list[object]:
    """A list's items. One value stands for a list of it."""
    return value if isinstance(value, list) else [value]


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise BadInput(f"write it in quotes, unlike {short_repr(value)}")
    return value


def _word(value: object, words: Collection[str]) -> str:
    if (word := str(value).strip().lower()) not in words:
        raise BadInput(f"it cannot be {short_repr(value)}; {suggest_word(word, words)}")
    return word


def _flag(value: object) -> bool:
    return _word(value, ("true", "false")) == "true"


def _number(value: object, allowed: range) -> int:
    digits = str(value).strip().lstrip("0") if type(value) in (int, str) else ""
    if digits not in map(str, allowed):
        raise BadInput(f"write a whole number from {allowed[0]} to {allowed[-1]}, not {short_repr(value)}")
    return int(digits)


def _square(value: object, track: Track, may_be_home: bool = False) -> str:
    """The name of a square on the way. A yard is none, nor is a home square unless it `may_be_home`."""
    place = str(value).strip().lower().lstrip("0")
    if place not in track.cells or ":" in place:
        squares = f"they go from 1 to {len(track.cells)}" if track.is_numbered else "no route has it"
        raise BadInput(f"no such square: {short_repr(value)}; {squares}")
    if not may_be_home and any(place in route[-track.home_squares :] for route in track.routes.values()):
        raise BadInput(f"{place} is the finish, where nothing more happens")
    return place
