"""Asking about what the referee supposes, and has not seen."""

from collections import Counter

from boardside.engine.chores import Chore
from boardside.engine.position import Position
from boardside.engine.referee.judging.stages import Supposed
from boardside.engine.referee.prompts import AskAboutDoubt
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, format_message, join_with_and, ngettext
from boardside.firmware.screens.canvas import MEDIUM, Screen
from boardside.firmware.screens.icons import icon
from boardside.firmware.screens.layouts import FOOTER_TOP, footer, message
from boardside.firmware.screens.trouble import BESIDE_MAP, screen_with_map


def count_teams(pack: GamePack, position: Position) -> list[tuple[str, int]]:
    """Each team's piece in a position, and how many of it there are."""
    counts = Counter(piece for _place, piece in position if piece in pack.rules.piles.values())
    return list(counts.items())


def draw_doubt(pack: GamePack, prompt: AskAboutDoubt) -> Screen:
    """The question that asks the players to confirm a doubt."""
    doubt, words, yes = prompt.doubt, pack.words, _("Press for yes")
    if doubt.supposed is Supposed.TEAMS:
        teams = join_with_and([words.piece(*each) for each in count_teams(pack, prompt.position)])
        return message(icon("people", 32), _("Are there {teams}?").format(teams=teams), yes, press=True)
    if (pieces := doubt.pieces) is None:
        return message(icon("camera", 32), _("I can see again. Is the board right?"), yes, press=True)
    if doubt.supposed is Supposed.CARD:
        text = _("Same card again for {piece}?") if pieces.target else _("A Free card for {piece}?")
        question = format_message(text, piece=words.piece(pieces.piece))
        return message(pack.pictures.icon(pieces.piece, 32), question, yes, press=True)
    if doubt.supposed is Supposed.COUNT:
        text = ngettext("Is {piece} {there}?", "Are there {piece} {there}?", pieces.count).format(
            piece=words.piece(pieces.piece, pieces.count), there=words.within(pieces.target or "")
        )
        return message(icon("question", 32), text, yes, press=True, roll=prompt.roll)
    screen = screen_with_map(pack, [pieces])
    screen.text(_word_question(pack, doubt.supposed, pieces), (0, 0, BESIDE_MAP, FOOTER_TOP - 1), MEDIUM)
    footer(screen, yes, True, BESIDE_MAP)
    return screen


def _word_question(pack: GamePack, supposed: Supposed, pieces: Chore) -> str:
    source, target = (pack.words.place(place or "") for place in (pieces.source, pieces.target))
    if supposed is Supposed.PARTY:
        return _("Just {count} on {place}, with none underneath?").format(count=pieces.count, place=target)
    return _("Sent back from {source} to {target}?").format(source=source, target=target)
