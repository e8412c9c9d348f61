"""A turn in a game with no die, aloud."""

from collections.abc import Sequence

from boardside.engine.chores import Chore
from boardside.engine.history import History
from boardside.engine.no_die import split_routes
from boardside.engine.referee.prompts import AskWhichFirst, MoveForComputer, TakeTurn
from boardside.engine.verdicts import Advice
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, join_with_and
from boardside.firmware.voice.lines import Announcement, Line, announcement, line, verbatim
from boardside.firmware.voice.trouble import describe_routes


def _whose_turn(pack: GamePack, history: History) -> Line:
    if history.match.turn:
        return line(
            _("Your turn, {player}!"),
            _("Now it's {player}'s turn."),
            _("Over to you, {player}!"),
            _("Your move, {player}!"),
            _("Off you go, {player}!"),
            _("{player} to move."),
            player=pack.words.player(history.match.turn),
        )
    if history.computers:
        return line(_("You can move first. Or press the button, and I'll start."))
    return line(_("Either side may start. Just make your move!"))


def turn(pack: GamePack, prompt: TakeTurn) -> Announcement:
    """Say the last move's news, any chore that it leaves, and who is next unless that is the computer."""
    history, match, before = prompt.history, prompt.history.match, prompt.before_last_move
    news = (
        pack.narration.foreseen(before, match, ()) if before and not prompt.follows_press else announcement()
    )
    asked = pack.narration.chore(match, prompt.reminders).lines if prompt.shows_reminders else ()
    if match.turn in history.computers:
        return announcement(*news.lines, *asked, sound=news.sound)
    no_press = line(_("There's no need to press.")) if prompt.follows_press else None
    return announcement(*news.lines, *asked, _whose_turn(pack, history), no_press, sound=news.sound)


def _ask_for_move(pack: GamePack, steps: Sequence[Chore], *wordings: str) -> tuple[Line | None, ...]:
    """The lines that ask for a move, and for the pieces that it jumps to be taken off."""
    captured = [pack.narration.place(step.source or "") for step in steps if not step.target]
    take_off = (
        line(_("Take off what it jumps, on {places}."), places=join_with_and(captured)) if captured else None
    )
    return line(*wordings, move=describe_routes(pack, split_routes(steps))), take_off


def computers_move(pack: GamePack, prompt: MoveForComputer) -> Announcement:
    is_first = prompt.is_untouched
    mine = line(_("Now it's my turn."), _("Me next!")) if is_first else None
    asked = _ask_for_move(pack, prompt.steps, _("Please move {move}."), _("Can you move {move} for me?"))
    return announcement(mine, *asked, sound="good" if is_first else None)


def hint(pack: GamePack, advice: Advice, steps: Sequence[Chore]) -> Announcement:
    tries = _ask_for_move(pack, steps, _("Move {move}."))
    return announcement(line(_("Here's an idea!")), *tries, verbatim(pack.words.reason(advice)))


def ask_which_first(pack: GamePack, prompt: AskWhichFirst) -> Announcement:
    """Ask which of two moves that were seen at once came first."""
    question = _("I saw two moves at once. Did you first move {move}?")
    otherwise = (
        _("Press for yes, or just play on.")
        if prompt.may_play_on
        else _("Press for yes. For no, hold the button and choose: It was another move.")
    )
    return announcement(
        line(question, move=describe_routes(pack, split_routes(prompt.steps))), line(otherwise)
    )
