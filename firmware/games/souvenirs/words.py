"""Vacation Souvenirs in a small child's words. They never name a token that lies face down."""

from dataclasses import dataclass

from boardside.engine.chores import Chore
from boardside.engine.games.souvenirs import choices
from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.pieces import BACK, FIGURES, TRAVELLERS
from boardside.engine.match import COOPERATIVE, LITTLE, LITTLE_ONES, OWN_DIE
from boardside.engine.position import Position
from boardside.engine.verdicts import Advice, Refusal
from boardside.firmware.games.base.words import Words
from boardside.firmware.games.souvenirs.labels import SOUVENIR_LABELS
from boardside.firmware.games.souvenirs.refusals import REFUSALS
from boardside.firmware.language import N_, _, format_message, ngettext, pgettext

REASONS = {
    "pass": N_("There is no move"),
    "wins": N_("Your last one is on {place}!"),
    "yours": N_("We saw yours on {place}"),
    "friend": N_("{place} helps a friend"),
    "new": N_("Nobody has seen {place}"),
    "forgotten": N_("Have another look at {place}"),
    "nearer": N_("This gets nearer to {place}"),
    "next-roll": N_("A good spot for next time"),
    "only": N_("It is the only move"),
    "nothing": N_("Any dot will do"),
}
"""Why a hint is a good move. These point only to tokens that everybody has seen, and name no number."""
VARIATIONS = {
    "visible": N_("Numbers stay up"),
    "fast": N_("All may stop early"),
    "cooperative": N_("All play together"),
    OWN_DIE: N_("Our own die"),
    LITTLE_ONES: N_("Little ones"),
}

EXPLANATIONS = {
    "visible": N_("The tokens lie number up, so there is nothing to remember."),
    "fast": N_("A move may be shorter than the roll."),
    "cooperative": N_("You are one team. Anybody can find anybody's number."),
    OWN_DIE: N_("Roll a real die, and move with no press."),
    LITTLE_ONES: N_("A move may be shorter than the roll."),
}


def _name(piece: str) -> str:
    return piece.partition(":")[2]


@dataclass(frozen=True)
class SouvenirsWords(Words):
    """The written words of Vacation Souvenirs."""

    _board: Board

    def title(self) -> str:
        return _("Vacation Souvenirs")

    def called(self, name: str) -> str:
        return {
            "canoe": pgettext("player", "canoe"),
            "museum": pgettext("player", "museum"),
            "motocross": pgettext("player", "motocross"),
            "winter": pgettext("player", "winter"),
        }.get(name, name)

    def option(self, option: str) -> str:
        kind, who, number, *_rest = [*option.split(":"), "", ""]
        wording = {
            "visible": pgettext("house rule", "visible"),
            "cooperative": pgettext("house rule", "cooperative"),
            "fast": pgettext("house rule", "fast:{who}") if who else pgettext("house rule", "fast"),
            OWN_DIE: pgettext("house rule", "own_die"),
            LITTLE_ONES: pgettext("house rule", "little_ones"),
            "first": pgettext("house rule", "first:{who}"),
            "number": pgettext("house rule", "number:{who}:{number}"),
        }.get(kind)
        return wording.format(who=self.called(who), number=number) if wording else option

    def house_rule(self, option: str) -> str:
        kind, who = option.partition(":")[::2]
        if kind == choices.FAST and who:
            return _("{player} may stop early").format(player=self.player(who))
        return self.little_seat(option) if option.startswith(LITTLE) else _(VARIATIONS.get(option, ""))

    def explain_rule(self, option: str) -> str:
        return _(EXPLANATIONS.get(option.partition(":")[0], ""))

    def prize(self, prize: str) -> str:
        return _(SOUVENIR_LABELS[prize])

    def piece(self, piece: str, count: int = 1) -> str:
        if piece in FIGURES:
            return self.called(_name(piece))
        if piece == BACK:
            return ngettext("the token", "{count} tokens", count).format(count=count)
        return _("the {number}").format(number=_name(piece))

    def side(self, side: str) -> str:
        board = self._board
        name = board.name_of(board.columns - 1, 0) if side in ("top", "right") else board.corner
        if side in ("top", "bottom"):
            return _("row {number}").format(number=name[1:])
        return _("column {letter}").format(letter=name[0])

    def choice(self, choice: str, options: frozenset[str], preview: SouvenirsMatch | None) -> str:
        kind, who = choice.partition(":")[::2]
        if kind == "first":
            starter = choices.starter(options, preview.players if preview else TRAVELLERS)
            return _("{player} starts. Change?").format(player=self.player(starter))
        if kind == "number":
            number = choices.numbers(options)[who]
            return _("{player} is {number}. Change?").format(player=self.player(who), number=number)
        return (_("{rule}: on") if choice in options else _("{rule}: off")).format(
            rule=self.house_rule(choice)
        )

    def tally(self, match: SouvenirsMatch, tally: str) -> str:
        count = match.bought.count(tally)
        return _("{player} has {count}. Change?").format(player=self.player(tally), count=count)

    def refusal(self, refusal: Refusal, turn: str | None) -> str:
        who = _name(refusal.piece)
        return _(REFUSALS[refusal.reason].written).format(
            *refusal.numbers,
            who=self.called(who),
            Who=self.player(who),
            Turn=self.player(turn or ""),
            place=refusal.place,
        )

    def reason(self, advice: Advice) -> str:
        return _(REASONS[advice.reason]).format(place=advice.place)

    def chore(self, chore: Chore) -> str:
        piece = self.piece(chore.piece, chore.count)
        if chore.source == chore.target:
            return format_message(_("{piece} on {place} is turned over"), piece=piece, place=chore.source)
        source, target = (place or _("shop") for place in (chore.source, chore.target))
        return _("{piece} {source} to {target}").format(piece=piece, source=source, target=target)

    def teams(self, match: SouvenirsMatch) -> list[str]:
        return [f"{self.called(player)} {match.numbers[player]}" for player in match.players]

    def steps(self, match: SouvenirsMatch) -> str:
        roll = match.roll or 0
        if match.is_fast and roll > 1:
            return _("Move up to {count}").format(count=roll)
        return ngettext("Move {count} step", "Move {count} steps", roll).format(count=roll)

    def move_first(self, match: SouvenirsMatch) -> str:
        if match.could_hop_back:
            return _("Move {roll}. No hopping back").format(roll=match.roll)
        return super().move_first(match)

    def move_news(self, match: SouvenirsMatch, after: SouvenirsMatch) -> str:
        return _("Token stays") if match.shown and after.bought == match.bought else ""

    def victory(self, match: SouvenirsMatch) -> str:
        if COOPERATIVE in match.options:
            return _("We all win!")
        return _("{player} wins!").format(player=self.player(match.winner or ""))

    def board(self, position: Position) -> list[str]:
        board = self._board
        rows = [[board.name_of(x, y) for x in range(board.columns)] for y in range(board.lines)]
        lines = ["   " + "".join(f"{name[0]:^4}" for name in rows[0])]
        for row in rows:
            marks = (self._format_dot(position.at(name)) if name in board.cells else "" for name in row)
            lines += ["", f"{row[0][1:]:>2} " + "".join(f"{mark:^4}" for mark in marks)]
        return lines

    @staticmethod
    def _format_dot(pieces: tuple[str, ...]) -> str:
        if not pieces:
            return "."
        return "#" if pieces[-1] == BACK else _name(pieces[-1])[:3].upper()
