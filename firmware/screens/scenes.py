"""The screen for each state of the referee. It always says what to do next."""

from PIL import Image

from boardside.engine.events import Moved
from boardside.engine.game import DIE, FACES, Match, Move, active_players
from boardside.engine.history import History
from boardside.engine.no_die import has_die
from boardside.engine.referee import State
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _
from boardside.firmware.screens import advice, no_die, trouble, undo
from boardside.firmware.screens.canvas import SMALL, WIDTH, Screen
from boardside.firmware.screens.doubts import draw_doubt
from boardside.firmware.screens.finale import finale
from boardside.firmware.screens.icons import die, icon
from boardside.firmware.screens.layouts import FOOTER_TOP, SMALL_DIE, footer, message
from boardside.firmware.screens.menu import draw_menu
from boardside.firmware.screens.situation import Situation, situation_in, up_next

TUMBLE_FRAME_S = 0.1
TUMBLE_TURNS = (25, 60, 10, 40, 75, 20, 8)
BIG_DIE, ROLLING_DIE = 49, 35
SYMBOL = 32
BLIND_PAGE_S = 4.0


def draw(state: State, pack: GamePack) -> Screen:
    history, situation = state.shown, situation_in(state)
    turn, roll = history.match.turn if state.playing and history else None, state.roll
    match situation:
        case Situation.MENU if state.menu:
            return draw_menu(pack, state, state.menu)
        case Situation.OOPS:
            return undo.oops(pack, state)
        case Situation.UNDONE:
            return undo.undone(pack, state)
        case Situation.UNSEEN if state.offers_aim:
            return message(
                icon("camera", SYMBOL), _("I can't see the board well"), _("Press to aim"), True, roll
            )
        case Situation.UNSEEN if state.offers_blind_play:
            return trouble.offer_blind_play(roll)
        case Situation.UNSEEN if reading := state.cannot_see:
            return trouble.cannot_see(pack, reading, roll)
        case Situation.DOUBT:
            return draw_doubt(pack, state.ruling, roll)
        case Situation.MISCORRECTED:
            return trouble.miscorrected(roll)
        case Situation.MISTAKE if refusal := state.mistake:
            return trouble.mistake(pack, refusal, turn, roll)
        case Situation.SET_UP:
            return _set_up(pack, state)
    assert history is not None
    match situation:
        case Situation.OFFER:
            return _offer(pack, history.match)
        case Situation.OVER:
            return finale(pack, history.match, state.wins, state.now - state.button.acted_at)
        case Situation.ROLL_FIRST:
            return _roll_first(pack, state)
        case Situation.CHORES:
            return _chores(pack, state, history.match)
        case Situation.NEXT:
            return _next(pack, state, history)
    return (_turn if has_die(state.game) else no_die.draw_turn)(pack, state, history, situation)


def _set_up(pack: GamePack, state: State) -> Screen:
    ruling = state.ruling
    if ruling.refusal and not state.rematch:
        return trouble.mistake(pack, ruling.refusal, None, None)
    if ruling.preview is None:
        text = _("Play again! Back to the start") if state.rematch else _("Set up the board")
        return message(icon("board", SYMBOL), text, pack.words.title() if state.view.usable else "Boardside")
    screen = pack.pictures.line_up(ruling.preview)
    footer(screen, _("Press to start"), press=True)
    return screen


def _offer(pack: GamePack, match: Match) -> Screen:
    picture = pack.pictures.mascot(match.turn or match.players[0])
    return message(
        picture,
        _("Saved game. Round {round}").format(round=max(match.round, 1)),
        _("Press to carry on"),
        press=True,
    )


def _roll_first(pack: GamePack, state: State) -> Screen:
    coming = up_next(state)
    text = _("Roll first, {player}!").format(player=pack.words.player(coming.turn or ""))
    rolls = coming.chance is not None and coming.chance.name == DIE
    hint = _("Press to roll") if rolls else _("Press for a new round")
    return message(pack.pictures.mascot(coming.turn or ""), text, hint, press=True)


def _chores(pack: GamePack, state: State, match: Match) -> Screen:
    if state.ruling.chores:
        return pack.pictures.chores(match, state.ruling.chores)
    if state.ruling.refusal:
        return trouble.mistake(pack, state.ruling.refusal, match.turn, None)
    return message(icon("eye", SYMBOL), _("Looking at the board"))


def _next(pack: GamePack, state: State, history: History) -> Screen:
    match, ruling = history.match, state.ruling
    turn = match.turn or match.players[0]
    if match.chance is None or match.chance.name != DIE:
        return message(
            icon("play", SYMBOL),
            _("Round {round}").format(round=match.round + 1),
            _("Press to start it"),
            press=True,
        )
    # With no camera nothing is ticked off, so the chores and the next step take turns on the screen.
    if ruling.chores and (state.now - state.button.acted_at) % (1.5 * BLIND_PAGE_S) < BLIND_PAGE_S:
        return pack.pictures.chores(match, ruling.chores)
    if state.computer_rolls:
        return message(
            icon("robot", SYMBOL), _("{player}'s turn").format(player=pack.words.player(turn)), _("I'll roll")
        )
    opening = not history.checkpoints
    text = (_("{player} starts!") if opening else _("{player}'s turn")).format(player=pack.words.player(turn))
    return message(pack.pictures.mascot(turn), text, _("Press to roll"), press=True)


def _tumbling(pack: GamePack, match: Match, roll: int, frame: int) -> Screen:
    screen = pack.pictures.player(match, match.turn or "")
    face, angle = FACES[(roll + 1 + frame * 5) % len(FACES)], TUMBLE_TURNS[frame % len(TUMBLE_TURNS)]
    screen.picture(die(face, ROLLING_DIE, angle), 100, 25 + frame % 2 * 3)
    footer(screen, _("Rolling..."))
    return screen


def _turn(pack: GamePack, state: State, history: History, situation: Situation) -> Screen:
    match, ruling = history.match, state.ruling
    turn, roll = match.turn or "", state.roll or 0
    match situation:
        case Situation.TUMBLING:
            return _tumbling(pack, match, roll, int((state.now - state.rolled_at) / TUMBLE_FRAME_S))
        case Situation.GUESS:
            return trouble.whole_move(
                pack, state.guess, _("Is this your move?"), _("Press for yes"), press=True
            )
        case Situation.STAY:
            picture = pack.pictures.icon(turn, SYMBOL)
            if ruling.early:
                text = _("Does {player} stay?").format(player=pack.words.player(turn))
                return message(picture, text, _("Press for yes"), press=True)
            return message(picture, _("Stay here?"), _("Press again for yes"), press=True, roll=roll)
        case Situation.GUIDED:
            return advice.computers_move(pack, ruling.chores, roll)
        case Situation.COMPUTER_STAYS:
            return message(icon("robot", SYMBOL), _("I stay here"), _("Press"), press=True, roll=roll)
        case Situation.HINT if hinted := advice.hint_in(state):
            return advice.hint(pack, hinted, advice.hinted_steps(state), roll)
        case Situation.ACCEPTED:
            after = match.played(Move(ruling.position))
            foreseen = pack.pictures.foreseen(match, after, ruling.chores)
            return foreseen or _accepted(
                pack, history, roll, Move(ruling.position), state.view.told is not None
            )
        case Situation.UNFINISHED if ruling.unfinished:
            return pack.pictures.unfinished(match, ruling.unfinished)
    screen = pack.pictures.player(match, turn)
    if history.own_die:
        screen.picture(icon("unknown die", BIG_DIE), 100, BIG_DIE // 2)
        footer(screen, _("Roll your die, and move"))
        return screen
    screen.picture(die(roll, BIG_DIE), 100, BIG_DIE // 2)
    if history.blind:
        footer(screen, _("Move {roll}, then press").format(roll=roll), press=True)
    elif ruling.unchanged and not ruling.unchanged.may_move:
        footer(screen, _("No move with {roll}").format(roll=roll), press=True)
    else:
        footer(
            screen,
            _("Move {roll} first!").format(roll=roll) if state.nudged else pack.words.steps(match),
        )
    return screen


def _accepted(pack: GamePack, history: History, roll: int, move: Move, told: bool) -> Screen:
    """A tick, and what the press that makes the move final will bring. A `told` move may be taken back."""
    screen, match, then = Screen(), history.match, history.after(Moved(move.finished))
    after = then.match
    screen.picture(icon("tick", 34), 22, 17 if roll else 25)
    if roll:
        screen.picture(die(roll, SMALL_DIE), 22, FOOTER_TOP - 10)
    player = after.winner or after.turn or active_players(match)[0]
    if after.winner:
        picture, name, hint = icon("cup", SYMBOL), _("All home!"), _("Press to finish")
    elif after.chance and after.chance.name != DIE:
        picture, name, hint = (
            icon("play", SYMBOL - 4),
            _("Round {round}").format(round=after.round + 1),
            _("Draw the cards") if then.by_hand else _("Press to start it"),
        )
    else:
        name = _("{player} next").format(player=pack.words.player(player))
        picture, hint = (
            pack.pictures.icon(player, SYMBOL),
            _("Roll your die, and move") if then.by_hand else _("Press to roll"),
        )
    if told:
        screen.text(name, (44, 0, WIDTH - 44, 24))
        screen.text(_("Wrong? Hold for the menu"), (44, 26, WIDTH - 44, 24), SMALL)
    else:
        screen.picture(picture, 88, 16)
        screen.text(name, (44, 33, WIDTH - 44, 18))
    footer(screen, hint, press=not then.by_hand)
    return screen


def aside(picture: Image.Image, text: str, over: Screen) -> Screen:
    """A tip or a reminder. The bottom line goes on saying what to do."""
    return message(picture, text, *over.step)


def reminder(pack: GamePack, state: State, over: Screen) -> Screen:
    return aside(pack.pictures.mascot(up_next(state).turn or state.game.seats[0]), _("No hurry!"), over)


def notice(picture: str, text: str) -> Screen:
    return message(icon(picture, SYMBOL), text)
