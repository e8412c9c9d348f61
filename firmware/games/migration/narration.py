"""Vacation Migration aloud."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from boardside.engine.chores import Chore
from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.games.migration.pieces import PENGUINS, SHARK, SHIPS, cabana, colour_of, penguin
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.base.narration import Narration
from boardside.firmware.games.migration.landmarks import Landmarks
from boardside.firmware.games.migration.refusals import REFUSALS
from boardside.firmware.games.migration.words import MigrationWords
from boardside.firmware.language import _, format_message, join_with_and, ngettext
from boardside.firmware.voice.lines import Announcement, Line, announcement, line


def _the_penguins(team: str, count: int) -> str:
    return {
        "red": ngettext("the red penguin", "the {count} red penguins", count),
        "yellow": ngettext("the yellow penguin", "the {count} yellow penguins", count),
        "green": ngettext("the green penguin", "the {count} green penguins", count),
        "purple": ngettext("the purple penguin", "the {count} purple penguins", count),
    }[team].format(count=count)


def _melted() -> Line:
    return line(_("The iceberg has melted, so take it off."))


@dataclass(frozen=True)
class MigrationNarration(Narration):
    """The spoken lines for ships, the shark, melting ice and penguins that are sent back."""

    _words: MigrationWords
    _board: Board
    _has_creatures: bool = True

    @property
    def _landmarks(self) -> Landmarks:
        return Landmarks(self._board, self._words, self._has_creatures)

    def piece(self, piece: str, count: int = 1) -> str:
        return _the_penguins(colour_of(piece), count) if piece in PENGUINS else self._words.piece(piece)

    def place(self, place: str) -> str:
        return self._landmarks.spoken(place)

    def line_up(self, match: MigrationMatch) -> tuple[Line, ...]:
        return (line(_("I see {teams} penguins."), teams=join_with_and(self._words.teams(match))),)

    def chore(self, match: MigrationMatch, left: Sequence[Chore]) -> Announcement:
        chore = left[0]
        if isinstance(match, MigrationMatch) and match.cards_by_hand and chore.piece == SHARK:
            return announcement(
                line(_("Draw a card for each ship, and move it. Then the shark swims one square."))
            )
        if chore.piece in SHIPS:
            return announcement(
                self._describe_sailing(chore), sound="horn" if chore == match.chores[0] else None
            )
        if chore.piece == SHARK:
            swims = line(
                _("The shark swims one square, {way}, to {square}."),
                _("Here comes the shark! One square, {way}, to {square}."),
                _("Now the shark: one square, {way}, to {square}."),
                way=self._describe_shark_way(chore),
                square=(chore.target or "").upper(),
            )
            return announcement(swims)
        if chore.rule == "M23":
            squares = [(each.target or "").upper() for each in left if each.rule == chore.rule]
            text = ngettext(
                "Splash! Put your penguin just past the equator, on {squares}.",
                "Splash! Line your penguins up side by side just past the equator, on {squares}.",
                len(squares),
            )
            is_first = chore == match.chores[0]
            return announcement(line(text, squares=join_with_and(squares)), _melted() if is_first else None)
        return self._describe_send_back(chore)

    def _describe_shark_way(self, chore: Chore) -> str:
        board = self._board
        is_east = board.column(chore.target or "") > board.column(chore.source or chore.target or "")
        return format_message(_("towards {side}"), side=self._landmarks.side(is_east))

    def _describe_sailing(self, chore: Chore) -> Line:
        ship = self.piece(chore.piece)
        if chore.target is None:
            return line(
                _("{ship} goes back to its harbour."),
                _("{ship} has a rest. Put it in its harbour."),
                ship=ship,
            )
        stops = self._board.stops[colour_of(chore.piece)]
        return line(
            _("{ship} sails to number {number}."),
            _("Move {ship} to number {number}."),
            _("{ship} is off to number {number}."),
            ship=ship,
            number=next(card for card, square in stops.items() if square == chore.target),
        )

    def _describe_send_back(self, chore: Chore) -> Announcement:
        """Say why penguins must move, because of the shark or a ship, and where they go."""
        count, ship = chore.count, next((cause for cause in chore.causes if cause in SHIPS), None)
        penguins, place = self.piece(chore.piece, count), self.place(chore.target or "")
        source = self._landmarks.briefly(chore.source or "")
        if ship is None:
            jump = line(
                ngettext(
                    "Eek, the shark! {penguins} jumps away, to {place}.",
                    "Eek, the shark! {penguins} jump away, to {place}.",
                    count,
                ),
                ngettext(
                    "{penguins} next to the shark gets a fright, and jumps to {place}.",
                    "{penguins} next to the shark get a fright, and jump to {place}.",
                    count,
                ),
                penguins=penguins,
                place=place,
            )
            return announcement(jump, sound="shark")
        if SHARK in chore.causes:
            causes = [_("The shark scares {penguins} on {square}, right into sight of {ship}!")]
        else:
            causes = [
                _("Oh no! {ship} sees {penguins} on {square}."),
                _("{ship} has spotted {penguins} on {square}!"),
            ]
        back = line(
            ngettext("Take it to {place}.", "Take them to {place}.", count),
            ngettext("Off it goes to {place}.", "Off they go to {place}.", count),
            place=place,
        )
        seen = line(*causes, penguins=penguins, square=source, ship=self.piece(ship))
        return announcement(seen, back, sound="shark" if SHARK in chore.causes else "horn")

    def foreseen(self, match: MigrationMatch, after: MigrationMatch, chores: Sequence[Chore]) -> Announcement:
        if seen := [chore for chore in chores if set(chore.causes) & set(SHIPS)]:
            count = sum(chore.count for chore in seen)
            warning = line(
                _("Careful! {ship} can see {yours} there."),
                _("Watch out! That's where {ship} will spot {yours}."),
                ship=self.piece(seen[0].causes[0]),
                yours=ngettext("your penguin", "your {count} penguins", count).format(count=count),
            )
            choice = line(
                _("Try another way, or press if you're sure."), _("If you're sure, press the button.")
            )
            return announcement(warning, choice, sound="horn")
        if chores:
            melts = line(
                _("The ice melts! Press the button."), _("It's warm here, and the ice melts! Press.")
            )
            return announcement(melts, sound="good")
        return announcement(*self._describe_arrival(match, after), sound="good")

    def _describe_arrival(self, match: MigrationMatch, after: MigrationMatch) -> Iterator[Line]:
        """A cheer for a move that gets penguins home, across the equator or to safety."""
        team = match.turn or ""
        arrivals = (after.position - match.position).places_of(penguin(team))
        left = (match.position - after.position).places_of(penguin(team))
        if after.winner:
            yield line(_("That's your last penguin!"))
        elif cabana(team) in arrivals:
            count = sum(place != cabana(team) for place in after.position.places_of(penguin(team)))
            yield line(
                ngettext(
                    "Welcome to Hawaii! Just one penguin to go.",
                    "Welcome to Hawaii! {count} penguins to go.",
                    count,
                ),
                ngettext("Beach time! One more to bring.", "Beach time! {count} more to bring.", count),
                count=count,
            )
        elif any(map(self._board.is_north, arrivals)) and not any(map(self._board.is_north, left)):
            yield from (line(_("Splash! Time to swim."), _("Into the water!")), _melted())
        elif arrivals and all(map(self._board.is_safe, arrivals)):
            yield line(_("Safe and sound!"), _("No ship can see you there."))

    def refusal(self, refusal: Refusal) -> Line:
        return line(
            _(REFUSALS[refusal.reason].spoken),
            numbers=refusal.numbers,
            piece=self.piece(refusal.piece),
            player=self._words.player(colour_of(refusal.piece)),
            place=self.place(refusal.place) if refusal.place else "",
        )

    def victory(self, match: MigrationMatch) -> Line:
        return line(_("The whole team is on the beach in Hawaii!"))
