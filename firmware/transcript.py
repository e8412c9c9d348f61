"""A game's events as sentences."""

from engine import events
from engine.chores import repairs, undone
from engine.events import Event
from engine.game import DIE, FIRST_PLAYER
from engine.history import History
from firmware.games import all_games


def opening(history: History) -> str:
    pack, started = all_games()[history.game.name], history.started
    teams = ", ".join(pack.words.teams(history.match))
    return f"{pack.kit.title}: {teams}" + (f"; with {', '.join(started.options)}" if started.options else "")


def standing(history: History) -> str:
    match = history.match
    if winner := next(iter(match.finishers), match.winner):
        return f"{winner} won"
    return f"{'abandoned' if history.abandoned else 'unfinished'} in round {max(match.round, 1)}"


def sentences(before: History, event: Event, after: History) -> list[str]:
    words, who = all_games()[before.game.name].words, (before.match.turn or "").title()
    lines = []
    match event:
        case events.Drew(name, value) if name == FIRST_PLAYER:
            lines.append(f"{str(value).title()} starts")
        case events.Drew(name, value) if name == DIE:
            lines.append(f"  {who} rolls {value}")
        case events.Drew(name, value):
            names = [draw.name for draw in before.draws[-1:] if isinstance(draw, events.Drew)]
            if set(names) <= {DIE, FIRST_PLAYER}:
                lines.append(f"Round {before.match.round + 1}")
            lines.append(f"  {words.draw(name, value)}")
            lines += [f"    {words.chore(chore)}" for chore in after.match.chores]
        case events.Showed(place):
            lines.append(f"    shows what is on {place}")  # and no more: the game may still be going on
        case events.Recounted(tally):
            lines.append(words.tally(after.match, tally).partition(".")[0])
        case events.Moved(position, chores):
            moves = (*repairs(before.match.position, undone(position, chores)), *chores)
            lines += [f"    {words.chore(move)}" for move in moves] or [
                f"    {'unseen' if before.blind else 'stays'}"
            ]
        case events.Overrode(position):
            lines.append("    the camera is back" if before.blind else "    the board is let stand")
            lines += [
                f"    {words.chore(move)}"
                for move in repairs(before.match.position, position)
                if not before.blind
            ]
        case events.Undid(turns):
            lines.append(f"Undo: back {turns} turn{'s' * (turns > 1)}")
        case events.WentBlind():
            lines.append("Dice and cards only")
        case events.Left(player) | events.Rejoined(player):
            lines.append(f"{player.title()} {'leaves' if isinstance(event, events.Left) else 'rejoins'}")
        case events.PlayedOn():
            lines.append("The others play on")
        case events.Abandoned():
            lines.append("The game is abandoned")
    if after.match.winner and not before.match.winner:
        lines.append(f"{after.match.winner.title()} {'is home too' if after.match.finishers else 'wins'}")
    return lines
