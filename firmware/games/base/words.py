"""What a game writes, on the screen, the page and in a transcript."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from boardside.engine.chores import Chore
from boardside.engine.match import LITTLE, OwnMatch, Value
from boardside.engine.position import Position
from boardside.engine.verdicts import Advice, Refusal
from boardside.firmware.language import _, capitalise, ngettext

_names: ContextVar[Mapping[str, str]] = ContextVar("names")


@contextmanager
def using_names(names: Mapping[str, str]) -> Iterator[None]:
    """For the duration, and on this thread, call the people in these seats by their own names."""
    token = _names.set(names)
    try:
        yield
    finally:
        _names.reset(token)


class Wording(NamedTuple):
    """One message, not yet translated: short for the screen, and as a sentence for the voice."""

    written: str
    spoken: str = ""
    """The sentence for the voice. It is empty for a reason that is spoken alike in every game."""


class Words(ABC):
    """A game's written words, in the current language."""

    @abstractmethod
    def title(self) -> str:
        """The game's name."""

    @abstractmethod
    def called(self, name: str) -> str:
        """A player's name inside a sentence: "red". It takes no article in any language."""

    @abstractmethod
    def piece(self, piece: str, count: int = 1) -> str:
        """A piece's name, to fit "Put ... on c4": "the shark", "2 red"."""

    @abstractmethod
    def side(self, side: str) -> str:
        """This game's name for the board's top, bottom, left or right."""

    @abstractmethod
    def refusal(self, refusal: Refusal, turn: str | None) -> str:
        """A reason for refusing a board that only this game has, without its repair."""

    @abstractmethod
    def reason(self, advice: Advice) -> str:
        """Why a hint is a good move."""

    @abstractmethod
    def chore(self, chore: Chore) -> str:
        """A chore, as a line of a transcript."""

    @abstractmethod
    def board(self, position: Position) -> list[str]:
        """The board as lines of text."""

    def player(self, name: str) -> str:
        """A player as a heading: "Red", or the name that they have given."""
        return _names.get({}).get(name) or capitalise(self.called(name))

    def person(self, name: str) -> str:
        """A player inside a sentence: "red", or the name that they have given."""
        return _names.get({}).get(name) or self.called(name)

    def place(self, place: str) -> str:
        """A place's written name."""
        return place

    def within(self, place: str) -> str:
        """A place with its preposition: "on c4", "in the cabana"."""
        return _("on {place}").format(place=place)

    def option(self, option: str) -> str:
        """One of a match's `options`, for a transcript."""
        return option

    def little_seat(self, option: str) -> str:
        """The option that makes a seat a little one, in words."""
        return _("{player} is little").format(player=self.player(option.removeprefix(LITTLE)))

    def house_rule(self, option: str) -> str:
        """An option as the menu has it, or nothing for one that is no house rule."""
        return option

    def explain_rule(self, option: str) -> str:
        """What a house rule does, in a sentence, for the page."""
        return ""

    def prize(self, prize: str) -> str:
        """The name of one of `Match.prizes_to_pick`."""
        return prize

    def choice(self, choice: str, options: frozenset[str], preview: OwnMatch | None) -> str:
        """A line of the menu before a game, with its present value."""
        return (_("{rule}: on") if choice in options else _("{rule}: off")).format(
            rule=self.house_rule(choice)
        )

    def tally(self, match: OwnMatch, tally: str) -> str:
        """One of `Match.tallies`, with its count."""
        return self.player(tally)

    def steps(self, match: OwnMatch) -> str:
        """The bottom line of a turn, which says what the roll allows."""
        return ngettext("Move {count} step", "Move {count} steps", match.roll or 0).format(count=match.roll)

    def move_first(self, match: OwnMatch) -> str:
        """The bottom line of a turn after a press on the unchanged board."""
        return _("Move {roll} first!").format(roll=match.roll)

    def no_move(self, match: OwnMatch) -> str:
        """The bottom line of a turn in which the roll allows nothing."""
        return _("No move with {roll}").format(roll=match.roll)

    def move_news(self, match: OwnMatch, after: OwnMatch) -> str:
        """A few words beside the tick of a legal move, such as "Miss a turn!". Most moves have none."""
        return ""

    def victory(self, match: OwnMatch) -> str:
        """The headline for a game that has been won."""
        return _("{player} wins!").format(player=self.player(match.winner or ""))

    def draw(self, name: str, value: Value) -> str:
        """A card, for a transcript."""
        return f"{name} {value}"

    def teams(self, match: OwnMatch) -> list[str]:
        """A few words for each player, as they were at the start."""
        return list(map(self.called, match.players))
