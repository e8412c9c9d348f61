"""The page's own words. Its scripts hold none, and get these by name."""

from firmware.config.preferences import LONGEST_NAME, Preferences
from firmware.language import LANGUAGES, N_, _
from firmware.web.pairing import Pairing
from firmware.web.teaching_words import TEACHING_WORDS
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
    **TEACHING_WORDS,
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
