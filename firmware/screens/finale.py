"""The end of a game: a celebration, a word for everybody, and the family's tally."""

import random
from collections.abc import Iterable

from boardside.engine.match import Match, winners
from boardside.engine.no_die import is_draw
from boardside.engine.referee.state import Wins
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, capitalise
from boardside.firmware.screens.canvas import SMALL, WIDTH, Screen, can_write
from boardside.firmware.screens.icons import icon
from boardside.firmware.screens.layouts import FOOTER_TOP, footer, message

CELEBRATION_S, PRAISE_S = 5.0, 4.0
CONFETTI, FALL_PX_S = 90, 12
MOST_NAMES = 3
NAME_WIDTH = 76


def describe_result(pack: GamePack, match: Match) -> str:
    """The headline at the end of a game: a draw, a win, or a second or third place."""
    if is_draw(match):
        return _("It's a draw!")
    if not match.finishers:
        return pack.words.victory(match)
    text = _("{player} is second!") if len(match.finishers) == 1 else _("{player} is third!")
    return text.format(player=pack.words.player(match.winner or ""))


def _is_win_shared(match: Match) -> bool:
    return len(winners(match)) > 1


def praise_players(pack: GamePack, match: Match) -> dict[str, str]:
    """A word of praise for each player, except a lone winner, who has had the celebration."""
    others = (player for player in match.players if player != match.winner or _is_win_shared(match))
    return {who: pack.coach.praise(match, who).format(player=pack.words.player(who)) for who in others}


def list_tally(pack: GamePack, wins: Iterable[Wins], written: bool = False) -> list[tuple[str, int]]:
    """The family's tally, as a name and a count of wins for each row.

    A seat stands in for a name that was not given or, if it is to be `written`, that the screen has no
    letters for.
    """
    rows = []
    for name, seat, count in wins:
        label = capitalise(pack.words.called(seat)) if seat else _("Computer")
        if name and (not written or can_write(name)):
            rows.append((name, count))
        elif name or not seat or seat in pack.rules.seats:
            rows.append((label, count))
    return rows


def draw_finale(pack: GamePack, match: Match, wins: Iterable[Wins], seconds: float) -> Screen:
    """The page that is due this many seconds after the end: celebration, each praise, and then the tally."""
    praises = list(praise_players(pack, match).items())
    rows = list_tally(pack, wins, written=True)[:MOST_NAMES]
    page = min(len(praises), (min(seconds, 3600) - CELEBRATION_S) // PRAISE_S)
    if page < 0 or (page == len(praises) and not rows):
        return _draw_celebration(pack, match, min(seconds, CELEBRATION_S))
    screen = Screen()
    screen.text(describe_result(pack, match), (0, 0, WIDTH, 11), SMALL)
    screen.draw.line((0, 12, WIDTH, 12), fill=1)
    if page < len(praises):
        player, praise = praises[int(page)]
        screen.picture(pack.pictures.icon(player, 22), 11, 32)
        screen.text(praise, (24, 14, WIDTH - 24, FOOTER_TOP - 15), SMALL)
    else:
        screen.picture(icon("cup", 24), 12, 32)
        for row, (name, count) in enumerate(rows):
            top = 14 + 6 * (MOST_NAMES - len(rows)) + 12 * row
            while SMALL.width(name) > NAME_WIDTH:
                name = name[:-1]
            screen.text(name, (28, top, NAME_WIDTH, 13), SMALL, centred=False)
            screen.text(str(count), (28 + NAME_WIDTH, top, WIDTH - 28 - NAME_WIDTH, 13), SMALL)
    footer(screen, _("Press to play again"), press=True)
    return screen


def _draw_celebration(pack: GamePack, match: Match, seconds: float) -> Screen:
    """The winner and the result, under falling confetti."""
    if is_draw(match) or _is_win_shared(match):
        picture = icon("equal" if is_draw(match) else "cup", 40)
    else:
        picture = pack.pictures.mascot(match.winner or "")
    screen = message(picture, describe_result(pack, match), _("Press to play again"), True)
    scatter, drawn = random.Random(0), screen.image.copy()
    for _piece in range(CONFETTI):
        x = scatter.randrange(WIDTH - 1)
        y = (scatter.randrange(FOOTER_TOP) + int(seconds * 4) * FALL_PX_S // 4) % (FOOTER_TOP - 3)
        if drawn.crop((x - 2, y - 2, x + 4, y + 4)).getbbox() is None:
            screen.draw.rectangle((x, y, x + 1, y + 1), fill=1)
    return screen
