"""The menu aloud, for a child who cannot read it."""

from boardside.engine.match import OWN_DIE
from boardside.engine.referee.dialogue import Action, Item, Menu
from boardside.engine.referee.entry import Option, Pick
from boardside.engine.referee.prompts import MenuFacts
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, join_with_and
from boardside.firmware.screens.menu import LONGEST_LISTING, item_wording
from boardside.firmware.voice.lines import Announcement, Line, announcement, line, verbatim
from boardside.firmware.voice.trouble import did_you_move


def read_item(pack: GamePack, facts: MenuFacts, menu: Menu) -> Announcement:
    """Say the menu's current item. At the top of a menu, also say how to use it."""
    if menu.index == 0 and menu.parent is None:
        return announcement(
            line(_("Menu. Press to hear the next choice. Hold the button to pick it.")),
            _describe_item(pack, facts, menu.item),
        )
    if menu.index == 0 and menu.item.action is Action.BACK:
        return announcement(line(_("Press to hear the choices, or hold to go back to the game.")))
    return announcement(_describe_item(pack, facts, menu.item))


def _describe_item(pack: GamePack, facts: MenuFacts, item: Item) -> Line:
    """An item in spoken words. Most are read out as the screen has them."""
    names = pack.narration
    match item:
        case Item(Action.UNDO, int(turns)) if facts.history:
            point = facts.history.checkpoints[-turns]
            if point.roll and OWN_DIE not in point.match.options:
                player = pack.words.player(point.match.turn or "")
                return line(_("Go back to when {player} rolled {roll}."), player=player, roll=point.roll)
        case Item(Action.SHOW, str(piece)):
            places = facts.position.places_of(piece)
            spots = [names.place(place) for place in dict.fromkeys(places)]
            there = (
                join_with_and(spots) if len(spots) <= LONGEST_LISTING else _("look at the map on the screen")
            )
            return verbatim(f"{names.piece(piece, len(places))}: {there}")
        case Item(Action.CAMERA_WRONG, Option() as option) if option.steps:
            return did_you_move(pack, option.steps)
        case Item(Action.CAMERA_WRONG, Option(Pick.PIECE) as option):
            piece, place = names.piece(option.piece, option.count), names.place(option.places[0])
            return line(_("Did you move {piece} from {place}?"), piece=piece, place=place)
        case Item(Action.CAMERA_WRONG, Option(Pick.SQUARE) as option):
            return line(_("To {place}?"), place=names.place(option.places[0]))
    return verbatim(item_wording(pack, facts, item))
