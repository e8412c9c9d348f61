"""The menu: one item at a time, with its picture."""

from engine.game import Reveal
from engine.referee import State
from engine.referee.entry import Option, Pick
from engine.referee.state import Action, Item, Menu
from engine.referee.transitions import HOLD_S
from firmware.games.pack import GamePack
from firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from firmware.screens.icons import die, icon
from firmware.screens.layouts import FOOTER_TOP, message
from firmware.screens.trouble import BESIDE_MAP, with_map

ITEMS = {
    Action.BACK: ("play", "Back to the game"),
    Action.SKIP: ("play", "Leave it unturned"),
    Action.RECOUNT: ("cup", "The count is wrong"),
    Action.OTHER_GAME: ("board", "Another game"),
    Action.UNDO: ("undo", "Undo"),
    Action.CAMERA_WRONG: ("camera", "The camera is wrong"),
    Action.LET_STAND: ("tick", "Let it stand"),
    Action.SHOW: ("eye", "Show where everything belongs"),
    Action.HOUSE_RULES: ("house", "House rules"),
    Action.PLAYERS: ("people", "A player leaves or rejoins"),
    Action.PLAY_ON: ("cup", "Play on for {place} place"),
    Action.DICE_ONLY: ("die", "Dice and cards only"),
    Action.NEW_GAME: ("new", "New game"),
    Action.SOUND: ("speaker", "Sound is {sound}"),
    Action.PAIR: ("phone", "Connect a phone"),
    Action.SWITCH_OFF: ("power", "Switch off"),
}
PLACES = ("first", "second", "third")
HINT = "Press: next. Hold: pick"
ICON = 32
LONGEST_LISTING = 6


def draw_menu(pack: GamePack, state: State, menu: Menu) -> Screen:
    screen = _item(pack, state, menu.item)
    held = 0.0 if state.button.down_at is None else (state.now - state.button.down_at) / HOLD_S
    if held > 0.15:  # a bar fills while the button is held
        screen.draw.rectangle((0, FOOTER_TOP, WIDTH - 1, HEIGHT - 1), fill=0, outline=1)
        screen.draw.rectangle((0, FOOTER_TOP, round(WIDTH * min(held, 1)), HEIGHT - 1), fill=1)
    return screen


def _item(pack: GamePack, state: State, item: Item) -> Screen:
    history = state.playing
    match item:
        case Item(Action.UNDO, int(turns)) if history:
            point = history.checkpoints[-turns]
            whose = f"{(point.match.turn or '').title()}'s {point.roll}" if point.roll else "a change"
            picture = die(point.roll, ICON + 1) if point.roll else icon("undo", ICON)
            return message(picture, f"Undo {turns}:\n{whose}", HINT)
        case Item(Action.CAMERA_WRONG, Option() as option):
            return _option(pack, option)
        case Item(Action.SHOW, str(piece)) if history:
            return _whereabouts(pack, piece, state.ruling.position.places_of(piece))
        case Item(Action.HOUSE_RULES, str(name)):
            text = pack.words.choice(name, state.options, state.ruling.preview)
            return message(icon("tick" if name in state.options else "house", ICON), text, HINT)
        case Item(Action.RECOUNT, str(tally)) if history:
            return message(pack.pictures.icon(tally, ICON), pack.words.tally(history.match, tally), HINT)
        case Item(Action.CAMERA_WRONG, Reveal(_, piece)):
            return message(pack.pictures.icon(piece, ICON), f"It is {pack.words.piece(piece)}", HINT)
        case Item(Action.PLAYERS, str(player)):
            away = player in (history.match.away if history else state.absent)
            text = f"{player.title()} is away. Rejoin?" if away else f"{player.title()} plays. Leave?"
            return message(pack.pictures.icon(player, ICON), text, HINT)
        case Item(Action.NEW_GAME, True):
            return message(icon("warning", ICON), "Yes, end this game", HINT)
        case Item(Action.SWITCH_OFF, True):
            return message(icon("warning", ICON), "Yes, switch off", HINT)
    picture_name, label = ITEMS[item.action]
    place = PLACES[min(len(history.match.finishers) + 1, 2)] if history else ""
    return message(
        icon(picture_name, ICON), label.format(sound="on" if state.sound else "off", place=place), HINT
    )


def _option(pack: GamePack, option: Option) -> Screen:
    if option.pick is Pick.DONE:
        return message(icon("tick", ICON), "Nothing more moves", HINT)
    place, screen = pack.words.place(option.places[0]), with_map(pack, marked=option.places)
    question, answer = {
        Pick.PIECE: ("Who moved?", f"{option.count} from {place}"),
        Pick.ROW: ("Where to?", f"Row {place[1:]}"),
        Pick.SQUARE: ("Where to?", f"To {place}"),
    }[option.pick]
    screen.text(question, (0, 0, BESIDE_MAP, 14), MEDIUM)
    screen.picture(pack.pictures.icon(option.piece, 20), 10, 33)
    screen.text(answer, (22, 15, BESIDE_MAP - 22, 37))
    screen.text("Hold: pick", (0, FOOTER_TOP + 1, BESIDE_MAP, 10), SMALL)
    return screen


def _whereabouts(pack: GamePack, piece: str, places: tuple[str, ...]) -> Screen:
    screen, name = with_map(pack, marked=places), pack.words.place
    screen.picture(pack.pictures.icon(piece, 20), 10, 10)
    screen.text(pack.words.piece(piece).capitalize(), (22, 0, BESIDE_MAP - 22, 21), MEDIUM)
    counted = [
        f"{name(at)}\N{NO-BREAK SPACE}x{places.count(at)}" if places.count(at) > 1 else name(at)
        for at in dict.fromkeys(places)
    ]
    screen.text(
        ", ".join(counted) if len(counted) <= LONGEST_LISTING else f"on {len(counted)} places",
        (0, 22, BESIDE_MAP, 31),
        MEDIUM,
    )
    screen.text("Press: next", (0, FOOTER_TOP + 1, BESIDE_MAP, 10), SMALL)
    return screen
