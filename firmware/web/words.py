"""The page's own words. Its scripts hold none, and get these by name."""

from firmware.config.preferences import LONGEST_NAME, Preferences
from firmware.language import LANGUAGES, N_, _
from firmware.web.pairing import Pairing
from hardware.display import DRIVERS

WORDS = {
    "play": N_("Play"),
    "camera": N_("Camera"),
    "past": N_("Past games"),
    "print": N_("Print"),
    "settings": N_("Settings"),
    "offline": N_("Looking for Boardside…"),
    "button": N_("Press"),
    "buttonHelp": N_("Press to go on. Hold for the menu. The space bar works too."),
    "board": N_("The board"),
    "boardHelp": N_("Arrow keys move, Enter picks up and puts down, and F turns a token over."),
    "dragHelp": N_("Drag the pieces, or tap one and then its square."),
    "flipHelp": N_("Tap a token to turn it over. Tap a traveller twice to look under it."),
    "beside": N_("Beside the board"),
    "holding": N_("Holding {count} \N{MULTIPLICATION SIGN} {piece}"),
    "turn": N_("To play"),
    "away": N_("Away"),
    "won": N_("Winner"),
    "progress": N_("{count} of {total}"),
    "moves": N_("Where can I go?"),
    "whole": N_("The whole roll"),
    "shared": N_("A shared roll"),
    "caught": N_("Seen by a ship"),
    "watched": N_("A ship sees this many or more"),
    "views": N_("Ships' view"),
    "correct": N_("Correct the camera"),
    "correcting": N_("Drag a piece to where it really is."),
    "oops": N_("Oops"),
    "undo": N_("Undo"),
    "more": N_("More"),
    "cancel": N_("Back to the game"),
    "speak": N_("Speak here"),
    "noVoice": N_("This browser has no voice of its own for this language, so it plays only the sounds."),
    "story": N_("The story so far"),
    "noStory": N_("No game has started yet."),
    "tidy": N_("Do it for me"),
    "lamp": N_("Lamp"),
    "bump": N_("Bump the board"),
    "hand": N_("Reach in"),
    "toy": N_("A toy"),
    "newGame": N_("New game for"),
    "players": N_("{count} players"),
    "saw": N_("What the camera saw"),
    "aim": N_("Aim"),
    "cameraHelp": N_(
        "Rings mark the pieces that were read. Pictures are sent only while you look, and are never stored."
    ),
    "noGames": N_("No games are saved yet."),
    "older": N_("Older games"),
    "damaged": N_("Damaged"),
    "gameNumber": N_("Game {number}"),
    "allGames": N_("All games"),
    "step": N_("Step {count} of {total}"),
    "earlier": N_("Earlier"),
    "later": N_("Later"),
    "printHelp": N_(
        "Print in colour, on one side, at 100%. Page 1 says what else you need. The kits are in English."
    ),
    "a4": N_("PDF for A4"),
    "letter": N_("PDF for Letter"),
    "teach": N_("Teach"),
    "teachTitle": N_("Teach me a board that you own"),
    "cardsHelp": N_("1. Print the four marker cards, and fix one at each corner of your board."),
    "emptyHelp": N_(
        "2. Put the empty board under the camera, in even light. Then choose its game, and I take a picture."
    ),
    "gridHelp": N_(
        "3. Count its columns and rows, homes included, and drag the four rings onto the grid's corners."
    ),
    "marksHelp": N_("4. Choose a mark, and tap the squares that have it."),
    "columns": N_("Columns"),
    "rows": N_("Rows"),
    "turnGrid": N_("Turn the grid"),
    "top": N_("Top of the board"),
    "corner0": N_("Top left corner"),
    "corner1": N_("Top right corner"),
    "corner2": N_("Bottom right corner"),
    "corner3": N_("Bottom left corner"),
    "dotsHelp": N_("3. Tap the middle of every dot. Then join the dots that have a line between them."),
    "tokenDot": N_("Dot with a token"),
    "plainDot": N_("Plain dot"),
    "join": N_("Add or remove a line"),
    "rubOut": N_("Remove a dot"),
    "joinAll": N_("Join all neighbours"),
    "dotCount": N_("Dots with a token: {tokens}. Lines: {lines}."),
    "boardName": N_("Its name"),
    "toPieces": N_("On to the pieces"),
    "toPlaces": N_("Back to the places"),
    "startAgain": N_("Start again"),
    "showPiece": N_("Put one on the lit place, {place}, and nothing else on the board."),
    "showAll": N_("Put these on their lit places, a little apart, and nothing else on the board."),
    "allOfThem": N_("all of them, {within}"),
    "theyAreThere": N_("They are there"),
    "otherPlaces": N_("Other places"),
    "oneByOne": N_("One piece at a time"),
    "allAtOnce": N_("Several at once"),
    "unlearn": N_("Show them all again"),
    "itIsThere": N_("It is there"),
    "elsewhere": N_("Another place"),
    "skipPiece": N_("We don't use it"),
    "againHelp": N_("Tap a piece to show it again."),
    "saveBoard": N_("Save this board"),
    "taught": N_("I know this board now. Set it up, and play!"),
    "houseRules": N_("House rules"),
    "rulesLocked": N_("House rules are chosen before a game starts."),
    "whoPlays": N_("Who plays"),
    "person": N_("A person"),
    "noNames": N_("Set up the board first."),
    "device": N_("The device"),
    "phones": N_("Phones"),
    "paired": N_("Connected so far: {count}"),
    "forget": N_("Forget all phones"),
    "localOnly": N_(
        'Only this computer can open the page. To let phones in, set page = "home" in the settings file.'
    ),
}


def page_words() -> dict[str, str]:
    return {name: _(text) for name, text in WORDS.items()}


def settings(preferences: Preferences, pairing: Pairing | None) -> dict[str, object]:
    """The settings that the page may change, and that matter with the devices in use."""
    now = preferences.settings
    fields: list[tuple[str, str, list[tuple[object, str]]]] = [
        ("language", _("Language"), [*LANGUAGES.items()])
    ]
    if now.oled_driver in DRIVERS:
        fields.append(("oled_rotation", _("Screen"), [(0, _("Upright")), (180, _("Upside down"))]))
        fields.append(("oled_driver", _("Screen chip"), [(name, name.upper()) for name in DRIVERS]))
    if now.camera == "pi":
        fields.append(("mains_hz", _("Mains frequency"), [(50, "50 Hz"), (60, "60 Hz")]))
    return {
        "fields": [
            {"key": key, "label": label, "choices": choices, "value": getattr(now, key)}
            for key, label, choices in fields
        ],
        "names": preferences.names,
        "longestName": LONGEST_NAME,
        "phones": pairing.phones if pairing else None,
    }
