"""A race in words, for the screen, the page and the transcript."""

from dataclasses import dataclass
from itertools import groupby

from boardside.engine.chores import Chore
from boardside.engine.games.race.board import CAPTURE, SWAP
from boardside.engine.games.race.game import SET_UP, Race
from boardside.engine.games.race.match import TAKE_OFF, RaceMatch
from boardside.engine.games.race.track import HOME, owner_of
from boardside.engine.games.race.turns import EXACT_ROLL, NEED_ROLL, THIRD_ROLL
from boardside.engine.match import OWN_DIE
from boardside.engine.position import Position
from boardside.engine.verdicts import Advice, Refusal
from boardside.firmware.games.base.words import Wording, Words
from boardside.firmware.games.race import refusals
from boardside.firmware.games.race.themes import Theme
from boardside.firmware.games.simple.words import SIDES
from boardside.firmware.language import N_, _, format_message, ngettext, pgettext

HOUSE_RULES = {
    OWN_DIE: N_("Our own die"),
    "six_again": N_("A six rolls again"),
    "doubles_again": N_("Doubles roll again"),
    "lose_third": N_("Three in a row ends the turn"),
    "one_to_start": N_("A one gets you out too"),
    "six_to_start": N_("A six to start"),
    "three_tries": N_("Three tries to come out"),
    "must_enter": N_("Come out if you can"),
    "captures": N_("Send others back"),
    "safe_starts": N_("First squares are safe"),
    "safe_stars": N_("Stars are safe"),
    "friendly": N_("Nobody is sent back"),
    "blockades": N_("Pairs block the way"),
    "rescue": N_("Wait to be rescued"),
    "any_finish": N_("No exact roll to finish"),
    "bounce_back": N_("Bounce back from the end"),
    "exact_finish": N_("Exact roll, or stay"),
}
EXPLANATIONS = {
    OWN_DIE: N_("Roll a real die, and move with no press."),
    "six_again": N_("After a six, you have another turn."),
    "doubles_again": N_("When both dice show the same, you have another turn."),
    "lose_third": N_("The third roll in a row that earns another is not played."),
    "one_to_start": N_("A one brings a piece out, as a six does."),
    "six_to_start": N_("You stay at the start until you roll a six."),
    "three_tries": N_("With nothing else to move, you roll up to three times."),
    "must_enter": N_("If the roll can bring a piece out, it must."),
    "captures": N_("A piece that you land on goes back to its start."),
    "safe_starts": N_("Nobody is sent back from a player's first square."),
    "safe_stars": N_("Nobody is sent back from a star."),
    "friendly": N_("Pieces simply share a square."),
    "blockades": N_("Nobody else may pass two of your pieces on one square."),
    "rescue": N_("In a trap, you wait until somebody else lands there."),
    "any_finish": N_("Too high a roll gets you home too."),
    "bounce_back": N_("With too high a roll, count to the end and then back."),
    "exact_finish": N_("With too high a roll, you do not move."),
}
REASONS = {
    "pass": N_("No move this time"),
    "only": N_("The only move"),
    "wins": N_("This wins!"),
    "captures": N_("This sends one back"),
    "enters": N_("Bring one out"),
    "home": N_("This gets one home"),
    "escapes": N_("Out of danger"),
    "best": N_("The best I can see"),
}
BLOCKED = {
    EXACT_ROLL: N_("Too much. Stay"),
    THIRD_ROLL: N_("Third time! No move"),
}
"""What the bottom line says when every piece is stopped for the same reason."""


@dataclass(frozen=True)
class RaceWords(Words):
    """The written words of a race."""

    game: Race
    theme: Theme

    def title(self) -> str:
        return _(self.theme.title)

    def called(self, name: str) -> str:
        return {
            "red": pgettext("counter", "red"),
            "yellow": pgettext("counter", "yellow"),
            "green": pgettext("counter", "green"),
            "blue": pgettext("counter", "blue"),
            "black": pgettext("counter", "black"),
            "purple": pgettext("counter", "purple"),
        }.get(name, name)

    def piece(self, piece: str, count: int = 1) -> str:
        return f"{count} " * (count > 1) + self.called(owner_of(piece))

    def place(self, place: str) -> str:
        """The empty name is off the board, where a numbered track starts."""
        if not place:
            return pgettext("race", "start")
        return (
            pgettext("race", "home") if place == HOME else pgettext("race", "yard") if ":" in place else place
        )

    def within(self, place: str) -> str:
        return _("at home") if place == HOME else _("in the yard") if ":" in place else super().within(place)

    def side(self, side: str) -> str:
        return _(SIDES[side])

    def house_rule(self, option: str) -> str:
        return _(HOUSE_RULES.get(option, ""))

    def explain_rule(self, option: str) -> str:
        return _(EXPLANATIONS.get(option, ""))

    def teams(self, match: RaceMatch) -> list[str]:
        return [self.piece(player, match.teams[player]) for player in match.players]

    def wording(self, refusal: Refusal) -> tuple[Wording, dict[str, object]]:
        """A refusal's words, not yet translated, and the values for them that are not in the refusal."""
        if refusal.rule != SET_UP:
            return refusals.REFUSALS[refusal.reason], {"rolls": self.rolls_to_enter(refusal.numbers)}
        if refusal.reason == "to-start":
            return refusals.TO_START, {}
        is_numbered = self.game.board.track.is_numbered
        return refusals.ON_A_TRACK if is_numbered else refusals.IN_THE_YARDS, {"last": self.game.line_up[-1]}

    def rolls_to_enter(self, totals: tuple[int, ...]) -> str:
        return _(" or ").join(map(str, totals))

    def refusal(self, refusal: Refusal, turn: str | None) -> str:
        wording, values = self.wording(refusal)
        return format_message(_(wording.written), *refusal.numbers, Turn=self.player(turn or ""), **values)

    def reason(self, advice: Advice) -> str:
        return _(REASONS[advice.reason])

    def steps(self, match: RaceMatch) -> str:
        first = match.walks.track.routes[match.choices.player][0]
        entering = [turn.source == first for turn in match.choices.turns] if match.walks.rules.enter else []
        if not any(entering):
            return super().steps(match)
        return _("Bring one out") if all(entering) else _("Out, or move {roll}").format(roll=match.roll)

    def no_move(self, match: RaceMatch) -> str:
        choices, enter = match.choices, match.walks.rules.enter
        if choices.turns:
            return _("There and back")
        obstacles = set(choices.by_start.values())
        if obstacles == {NEED_ROLL} and len(enter) <= 2:
            return _("You need a {rolls}").format(rolls=self.rolls_to_enter(enter))
        reason = obstacles.pop() if len(obstacles) == 1 else ""
        return _(BLOCKED[str(reason)]) if reason in BLOCKED else super().no_move(match)

    def move_news(self, match: RaceMatch, after: RaceMatch) -> str:
        if after.winner:
            return ""
        if (turns := self.turns_lost(match, after)) is None:
            return _("Wait for a rescue!")
        if turns:
            return ngettext("Miss a turn!", "Miss {count} turns!", turns).format(count=turns)
        skipped = after.skipped[:1]
        return "".join(_("{player} misses a turn").format(player=self.player(each)) for each in skipped)

    def turns_lost(self, match: RaceMatch, after: RaceMatch) -> int | None:
        """How many turns the move that led to `after` costs its player. `None` is until they are rescued."""
        turn, rules = match.turn_to(after.position), match.walks.rules
        end = turn.places[-1] or "" if turn and after.position != match.position else ""
        return None if rules.rescue and end in rules.traps else rules.waits.get(end, 0)

    def news(self, chore: Chore) -> str:
        """The headline for a chore. Of a chain of jumps, it is the last."""
        headlines = {
            CAPTURE: _("Back to your yard, {player}!") if chore.target else _("Back to the start, {player}!"),
            SWAP: _("Swap places, {player}!"),
            TAKE_OFF: _("Counters off! You start beside square 1"),
            **{cause: _(text) for cause, text in self.theme.news.items()},
        }
        headline = headlines.get(chore.rule.rpartition(" ")[2], _("Move {player}"))
        return headline.format(player=self.player(owner_of(chore.piece)))

    def chore(self, chore: Chore) -> str:
        source, target = (self.place(place or "") for place in (chore.source, chore.target))
        piece = self.piece(chore.piece, chore.count)
        text = _("{piece} {source} to {target}").format(piece=piece, source=source, target=target)
        return f"{self.news(chore)}: {text}".replace("!:", "!") if chore.rule not in ("", TAKE_OFF) else text

    def board(self, position: Position) -> list[str]:
        """A line for each player, since a track is too long to draw."""
        pieces = groupby(sorted(position, key=lambda item: item[::-1]), lambda item: item[1])
        return [
            f"{self.player(owner_of(piece)):<9}{' '.join(self.place(place) for place, _piece in items)}"
            for piece, items in pieces
        ]
