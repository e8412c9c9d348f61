"""The lines of ordinary play that every game shares."""

from collections.abc import Sequence

from boardside.engine.chores import Chore
from boardside.engine.events import Drew, Moved
from boardside.engine.game import DIE, FIRST_PLAYER, Match, Move
from boardside.engine.history import History
from boardside.engine.position import Position
from boardside.engine.referee.state import Wins
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, listed, ngettext
from boardside.firmware.screens.finale import MOST_NAMES, praises, result, tally
from boardside.firmware.voice.lines import Line, Telling, line, telling, verbatim


def hello() -> Telling:
    return telling(line(_("Hello! Set up a game, and let's play.")))


def rematch() -> Telling:
    return telling(line(_("Let's play again! Put everything back at the start.")))


def ready(pack: GamePack, match: Match) -> Telling:
    press = line(_("Press the button to start!"), _("All here? Then press the button!"))
    return telling(*pack.narration.line_up(match), press, sound="good")


def offer(pack: GamePack, match: Match) -> Telling:
    text = _("Welcome back! I kept your game of {title}. Press the button to carry on.")
    return telling(line(text, title=pack.words.title()))


def winner(pack: GamePack, match: Match, wins: Sequence[Wins]) -> Telling:
    counts = [
        ngettext("{name} has won once", "{name} has won {count} times", count).format(name=name, count=count)
        for name, count in tally(pack, wins)[:MOST_NAMES]
    ]
    return telling(
        verbatim(result(pack, match)),
        pack.narration.victory(match) if match.winner else None,
        *map(verbatim, praises(pack, match).values()),
        verbatim(listed(counts)) if counts else None,
        line(_("Well played, everybody! Press the button to play again.")),
        sound="fanfare",
    )


def roll_first(pack: GamePack, match: Match) -> Telling:
    return telling(line(_("Roll first, {player}! Press the button."), player=_on_turn(pack, match)))


def own_turn(pack: GamePack, history: History) -> Telling:
    return telling(_own_roll(pack, history.match), sound="good")


def _own_roll(pack: GamePack, match: Match) -> Line:
    return line(
        _("{player}, roll the die and move."),
        _("Your turn, {player}!"),
        _("Over to you, {player}!"),
        player=_on_turn(pack, match),
    )


def stayed(pack: GamePack, match: Match) -> Telling:
    text = _("It was {player}'s turn. If {player} stays, press the button.")
    return telling(line(text, player=_on_turn(pack, match)))


def chore(pack: GamePack, history: History, left: Sequence[Chore]) -> Telling:
    told = pack.narration.chore(history.match, left)
    opening = _round(history) if tuple(left) == history.match.chores else None
    return telling(opening, *told.lines, sound=told.sound)


def _round(history: History) -> Line | None:
    """Only if the last thing to happen was the round's own draw."""
    last = history.draws[-1] if history.draws else None
    if not isinstance(last, Drew) or last.name in (DIE, FIRST_PLAYER):
        return None
    return line(_("Round {round}"), round=history.match.round)


def next_step(pack: GamePack, history: History, unwatched: Sequence[Chore], is_roll: bool) -> Telling:
    """With no camera nothing is ticked off, so the `unwatched` chores are told all at once."""
    match, narration = history.match, pack.narration
    chores = [each for n in range(len(unwatched)) for each in narration.chore(match, unwatched[n:]).lines]
    if not is_roll:
        step = _new_round()
    elif history.checkpoints:
        step = _whose_turn(pack, match)
    else:
        step = line(_("{player} goes first! Press the button to roll."), player=_on_turn(pack, match))
    return telling(_round(history) if chores else None, *chores, step, sound="good")


def _on_turn(pack: GamePack, match: Match) -> str:
    return pack.words.player(match.turn or "")


def _whose_turn(pack: GamePack, match: Match) -> Line:
    return line(
        _("Your turn, {player}!"),
        _("{player}, press to roll."),
        _("Now it's {player}'s turn."),
        _("Over to you, {player}!"),
        _("{player} is next. Press the button!"),
        player=_on_turn(pack, match),
    )


def _new_round() -> Line:
    return line(
        _("Press for a new round."), _("Press the button for the next round."), _("New round! Press.")
    )


def roll(pack: GamePack, history: History, stuck: bool, nudged: bool) -> Telling:
    match = history.match
    count, player = match.roll or 0, _on_turn(pack, match)
    steps = ngettext("one step", "{count} steps", count).format(count=count)
    if stuck:
        text = _("{player} rolls {count}, but there's nowhere to go. Never mind! Press the button.")
        return telling(line(text, player=player, count=count))
    if nudged:
        return telling(line(_("Move first, {player}! You have {steps}."), player=player, steps=steps))
    rolled = line(
        _("{player} rolls {count}!"),
        _("A {count} for {player}!"),
        _("{player}, you rolled {count}."),
        _("{steps} for {player}!"),
        _("You got {count}. Off you go, {player}!"),
        player=player,
        count=count,
        steps=steps,
    )
    then = line(_("Move, then press the button.")) if history.blind else None
    return telling(rolled, then)


def stay() -> Telling:
    return telling(line(_("Do you want to stay where you are? Press again for yes.")))


def accepted(pack: GamePack, history: History, board: Position, chores: Sequence[Chore]) -> Telling:
    """A legal move, and what the press that makes it final will bring. The sound is praise enough."""
    match = history.match
    after = match.played(Move(board))
    news = pack.narration.foreseen(match, after, chores)
    if chores:
        return news
    if after.winner:
        step = line(_("Press the button to finish!"))
    elif history.after(Moved(board)).by_hand:
        deals = after.chance is not None and after.chance.name != DIE
        step = line(_("New round! Draw the cards.")) if deals else _own_roll(pack, after)
    elif after.chance and after.chance.name != DIE:
        step = _new_round()
    elif after.turn in history.computers:
        step = line(_("Press the button, and I'll roll."), _("My turn! Press the button for me."))
    else:
        step = _whose_turn(pack, after)
    return telling(*news.lines, step, sound=news.sound)
