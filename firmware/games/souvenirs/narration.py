"""Vacation Souvenirs aloud. A token's number is said only on the turn that rightly shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from boardside.engine.chores import Chore
from boardside.engine.games.souvenirs.choices import VISIBLE
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.pieces import FACES_UP, FIGURES, TOKENS, ZONE_SIZE, traveller
from boardside.engine.match import COOPERATIVE
from boardside.engine.verdicts import Refusal, Unfinished
from boardside.firmware.games.base.narration import Narration
from boardside.firmware.games.souvenirs.landmarks import Landmarks
from boardside.firmware.games.souvenirs.refusals import REFUSALS
from boardside.firmware.games.souvenirs.words import SouvenirsWords
from boardside.firmware.language import N_, _, join_with_and, ngettext
from boardside.firmware.voice.lines import Announcement, Line, announcement, line

TRAVELLERS = {
    "traveller:canoe": N_("the canoe traveller"),
    "traveller:museum": N_("the museum traveller"),
    "traveller:motocross": N_("the motocross traveller"),
    "traveller:winter": N_("the winter traveller"),
}


@dataclass(frozen=True)
class SouvenirsNarration(Narration):
    """The spoken lines for turning a token over, and for buying a souvenir."""

    _words: SouvenirsWords
    _landmarks: Landmarks

    def piece(self, piece: str, count: int = 1) -> str:
        if piece in FIGURES:
            return _(TRAVELLERS[piece])
        return ngettext("the token", "{count} tokens", count).format(count=count)

    def place(self, place: str) -> str:
        return self._landmarks.spoken(place) if place else ""

    def line_up(self, match: SouvenirsMatch) -> tuple[Line, ...]:
        if COOPERATIVE in match.options:
            numbers = join_with_and([str(match.numbers[player]) for player in match.players])
            return (line(_("We are one team, and we look for {which}."), which=numbers),)
        text = _("{player} looks for number {number}.")
        return tuple(line(text, player=self._words.player(p), number=match.numbers[p]) for p in match.players)

    def explain_no_move(self, match: SouvenirsMatch) -> Line | None:
        return line(_("No hopping back! Go to a new dot with every hop.")) if match.could_hop_back else None

    def chore(self, match: SouvenirsMatch, left: Sequence[Chore]) -> Announcement:
        """Say nothing: this game's only chores between turns are repairs, which have their own lines."""
        return announcement()

    def unfinished(self, match: SouvenirsMatch, unfinished: Unfinished) -> Announcement:
        if unfinished.answers:
            ask = line(
                _("Lift your traveller, and turn the token over."),
                _("What's under there? Turn the token over!"),
                _("Show me the token!"),
                _("Let's see the number. Turn it over!"),
            )
            return announcement(ask)
        (goal,) = unfinished.finished.places_of(traveller(match.turn or ""))
        is_taken = not set(unfinished.finished.at(goal)) & set(TOKENS)
        tokens = [chore.piece for chore in unfinished.chores if chore.piece in TOKENS]
        if face := next((piece for piece in tokens if piece in FACES_UP), None):
            return self._describe_token(match, face)
        if not tokens:
            return announcement(
                line(_("Now stand your traveller on that dot."), _("Now put your traveller there."))
            )
        text = (
            _("Take that token to the shop.")
            if is_taken
            else _("That token stays. Put it back where it was.")
        )
        return announcement(line(text))

    def _describe_token(self, match: SouvenirsMatch, face: str) -> Announcement:
        """Say a token's number, and whether it goes to the shop or is turned back."""
        number = line(_("It's a {number}!"), _("Number {number}!"), number=FACES_UP.index(face) + 1)
        buyer = match.buyer(face)
        if buyer is None:
            miss = line(
                _("Not one of ours. Turn it back, and stand on it.")
                if COOPERATIVE in match.options
                else _("Not yours. Turn it back, and stand on it."),
                _("Not this time. Turn it back over."),
                _("Remember where it is, and turn it back."),
            )
            return announcement(number, miss)
        if buyer != match.turn:
            hit = line(_("That one is for {player}! Take it to the shop."), player=self._words.player(buyer))
        else:
            hit = line(
                _("That's yours! Take it to the shop."),
                _("You found one! Off to the shop with it."),
                _("A match! Swap it at the shop."),
            )
        return announcement(number, hit, sound="good")

    def foreseen(self, match: SouvenirsMatch, after: SouvenirsMatch, chores: Sequence[Chore]) -> Announcement:
        if after.bought == match.bought:
            # The camera cannot see whether it is under the traveller, or in a pocket.
            stays = line(_("The token stays under you."), _("Is the token back in its place?"))
            return announcement(stays if match.shown else None, sound="good")
        buyer = after.bought[-1]
        won = line(
            _("{player}, choose a souvenir from your card!"),
            _("Which souvenir would you like, {player}?"),
            _("Hooray! Pick any souvenir on your card, {player}."),
            player=self._words.player(buyer),
        )
        left = ZONE_SIZE - after.bought.count(buyer)
        count = (
            line(ngettext("Just one more!", "{count} more to find.", left), count=left)
            if 0 < left < 4
            else None
        )
        # Where numbers stay up, nothing has asked for the token yet, and the traveller hides it.
        is_under_traveller = VISIBLE in match.options
        take = (
            line(_("Take the token from under your traveller to the shop.")) if is_under_traveller else None
        )
        return announcement(won, take, count, sound="good")

    def refusal(self, refusal: Refusal) -> Line:
        return line(
            _(REFUSALS[refusal.reason].spoken),
            numbers=refusal.numbers,
            piece=self.piece(refusal.piece),
            player=self._words.player(refusal.piece.partition(":")[2]),
            place=self.place(refusal.place),
        )

    def victory(self, match: SouvenirsMatch) -> Line:
        return line(_("All {count} souvenirs. What a holiday!"), count=ZONE_SIZE)
