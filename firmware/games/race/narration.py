"""A race aloud."""

from collections.abc import Sequence
from dataclasses import dataclass

from boardside.engine.chores import Chore
from boardside.engine.games.race.board import CAPTURE, SWAP
from boardside.engine.games.race.match import TAKE_OFF, RaceMatch
from boardside.engine.games.race.track import HOME, owner_of
from boardside.engine.games.race.turns import Turn
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.base.narration import Narration
from boardside.firmware.games.race.words import RaceWords
from boardside.firmware.language import _, join_with_and, ngettext
from boardside.firmware.voice.lines import Announcement, Line, announcement, line, verbatim

FARTHEST_BEFORE = 3
"""A square is named by the next player's start if it lies at most this many before it."""


@dataclass(frozen=True)
class RaceNarration(Narration):
    """The spoken lines of a race. Squares with no number are named by counting from a player's start."""

    _words: RaceWords

    def piece(self, piece: str, count: int = 1) -> str:
        text = ngettext("{player}'s piece", "{count} of {player}'s pieces", count)
        return text.format(count=count, player=self._words.called(owner_of(piece)))

    def place(self, place: str) -> str:
        track, called = self._words.game.board.track, self._words.called
        if track.is_numbered:
            return _("square {number}").format(number=place) if place else _("the start")
        if place == HOME:
            return _("the home in the middle")
        steps = {player: each[place] for player, each in track.steps.items() if place in each}
        if not steps or 0 in steps.values():
            return _("{player}'s yard").format(player=called(owner_of(place))) if steps else _("the board")
        player = min(steps, key=steps.__getitem__)
        if steps[player] == 1:
            return _("{player}'s first square").format(player=called(player))
        if len(steps) == 1:
            route = track.routes[player]
            number = steps[player] - max((n for n, at in enumerate(route) if at in track.shared), default=0)
            return _("square {number} of {player}'s lane").format(number=number, player=called(player))
        return self._count_from_a_start(steps, player)

    def _count_from_a_start(self, steps: dict[str, int], last_passed: str) -> str:
        routes, called = self._words.game.board.track.routes, self._words.called
        starts = {route[1]: player for player, route in routes.items()}
        for count in range(1, FARTHEST_BEFORE + 1):
            for at in (routes[who][step + count : step + count + 1] for who, step in steps.items()):
                if at and at[0] in starts:
                    text = ngettext(
                        "one square before {player}'s start", "{count} squares before {player}'s start", count
                    )
                    return text.format(count=count, player=called(starts[at[0]]))
        count = steps[last_passed] - 1
        text = ngettext("one square after {player}'s start", "{count} squares after {player}'s start", count)
        return text.format(count=count, player=called(last_passed))

    def line_up(self, match: RaceMatch) -> tuple[Line, ...]:
        teams = [
            self.piece(player, size) if (size := match.teams[player]) > 1 else self._words.called(player)
            for player in match.players
        ]
        return (line(_("I see {players}."), players=join_with_and(teams)),)

    def explain_roll(self, match: RaceMatch) -> Line | None:
        choices = match.choices
        if choices.turns and all(turn.finished == match.position for turn in choices.turns):
            return line(_("That would take you there, and straight back."))
        if choices.turns:
            may_enter = match.walks.rules.enter and isinstance(choices.by_start.get(0), Turn)
            return line(_("You may bring a piece out."), _("That gets a piece out!")) if may_enter else None
        if len(obstacles := set(choices.by_start.values())) > 1:
            return None
        return self.refusal(Refusal("", str(obstacles.pop()), numbers=match.walks.rules.enter))

    def chore(self, match: RaceMatch, left: Sequence[Chore]) -> Announcement:
        chore, piece = left[0], self.piece(left[0].piece, left[0].count)
        if chore.rule == TAKE_OFF:
            return announcement(
                line(_("Now take {piece} off the board. It starts beside square 1."), piece=piece)
            )
        is_own = chore.rule not in (CAPTURE, SWAP, "")
        causes = dict.fromkeys(chore.rule.split()) if is_own else ()
        news = [_(self._words.theme.news[cause]) for cause in causes if cause in self._words.theme.news]
        text = _("Move {piece} to {target}.") if chore.target else _("Take {piece} off the board.")
        move = line(text, piece=piece, target=self.place(chore.target or ""))
        return announcement(*map(verbatim, news or [self._words.news(chore)]), move)

    def foreseen(self, match: RaceMatch, after: RaceMatch, chores: Sequence[Chore]) -> Announcement:
        if chores:
            return announcement(*self.chore(match, chores).lines, sound="good")
        player, track = match.choices.player, match.walks.track
        homes = (
            sum(track.is_home(player, step) for step in each.steps_of(player)) for each in (after, match)
        )
        is_home = next(homes) > next(homes) and not after.winner
        news = self._words.move_news(match, after)
        return announcement(
            line(_("One is home!")) if is_home else None, verbatim(news) if news else None, sound="good"
        )

    def refusal(self, refusal: Refusal) -> Line:
        wording, values = self._words.wording(refusal)
        text = _(wording.spoken or wording.written)
        return line(text, numbers=refusal.numbers, place=self.place(refusal.place), **values)
