"""A game's events as sentences."""

from engine import events
from engine.chores import undone
from engine.events import Event
from engine.game import DIE, FIRST_PLAYER
from engine.history import History
from engine.search import steps_to
from firmware.games import pack_for, title_of
from firmware.games.pack import GamePack
from firmware.language import _, ngettext
from firmware.screens.advice import PERSON, seat_name


def opening(history: History, pack: GamePack | None = None) -> str:
    pack = pack or pack_for(history.game.name)
    words = pack.words
    line = f"{title_of(pack)}: {', '.join(words.teams(history.match))}"
    options = ", ".join(map(words.option, history.started.options))
    return _("{game}; with {options}").format(game=line, options=options) if options else line


def standing(history: History, pack: GamePack | None = None) -> str:
    match = history.match
    if winner := next(iter(match.finishers), match.winner):
        return _("{who} won").format(who=(pack or pack_for(history.game.name)).words.called(winner))
    line = _("abandoned in round {round}") if history.abandoned else _("unfinished in round {round}")
    return line.format(round=max(match.round, 1))


def sentences(before: History, event: Event, after: History, pack: GamePack | None = None) -> list[str]:
    words = (pack or pack_for(before.game.name)).words
    lines = []
    match event:
        case events.Drew(name, value) if name == FIRST_PLAYER:
            lines.append(_("{player} starts").format(player=words.player(str(value))))
        case events.Drew(name, value) if name == DIE:
            if after.match.round > before.match.round:
                lines.append(_("Round {round}").format(round=after.match.round))
            who = words.player(before.match.turn or "")
            text = _("{player}'s turn") if before.own_die else _("{player} rolls {roll}")
            lines.append("  " + text.format(player=who, roll=value))
        case events.Drew(name, value):
            names = [draw.name for draw in before.draws[-1:] if isinstance(draw, events.Drew)]
            if set(names) <= {DIE, FIRST_PLAYER}:
                lines.append(_("Round {round}").format(round=before.match.round + 1))
            lines.append(f"  {words.draw(name, value)}")
            lines += [f"    {words.chore(chore)}" for chore in after.match.chores]
        case events.Showed(place):  # and no more: the game may still be going on
            lines.append("    " + _("shows what is on {place}").format(place=place))
        case events.Recounted(tally):
            lines.append(words.tally(after.match, tally).partition(".")[0])
        case events.Moved(position, chores):
            moves = (*steps_to(before.match, undone(position, chores)), *chores)
            lines += [f"    {words.chore(move)}" for move in moves] or [
                "    " + (_("unseen") if before.blind else _("stays"))
            ]
        case events.Overrode(position):
            lines.append("    " + (_("the camera is back") if before.blind else _("the board is let stand")))
            lines += [
                f"    {words.chore(move)}" for move in steps_to(before.match, position) if not before.blind
            ]
        case events.Undid(turns):
            line = ngettext("Undo: back {count} turn", "Undo: back {count} turns", turns)
            lines.append(line.format(count=turns))
        case events.WentBlind():
            lines.append(_("Dice and cards only"))
        case events.Left(player):
            lines.append(_("{player} leaves").format(player=words.player(player)))
        case events.Rejoined(player):
            lines.append(_("{player} rejoins").format(player=words.player(player)))
        case events.Seated(player, level):
            lines.append(f"{words.player(player)}: {seat_name(level) if level else _(PERSON)}")
        case events.PlayedOn():
            lines.append(_("The others play on"))
        case events.Abandoned():
            lines.append(_("The game is abandoned"))
    if after.match.winner and not before.match.winner:
        line = _("{player} is home too") if after.match.finishers else _("{player} wins")
        lines.append(line.format(player=words.player(after.match.winner)))
    return lines
