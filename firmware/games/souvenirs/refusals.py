"""Each reason for which this game refuses a board, as it is written and as it is spoken."""

from boardside.firmware.games.base.words import Wording
from boardside.firmware.language import N_

REFUSALS = {
    "lay-tokens": Wording(N_("Lay the tokens. {0} to go"), N_("Lay a token on every token dot.")),
    "six-each": Wording(N_("Use {0} of each number"), N_("We need {0} tokens of each number.")),
    "youngest-first": Wording(
        N_("Youngest first: stand on a token"), N_("Who is the youngest? Stand your traveller on a token.")
    ),
    "others-next": Wording(
        N_("{Who} starts. Now the others!"), N_("{player} starts! Now everybody else, stand on a token.")
    ),
    "on-a-token": Wording(
        N_("{Who} starts on a token"), N_("{player}, stand your traveller on a token to start.")
    ),
    "lift": Wording(
        N_("Lift {who}, so I can see under it"),
        N_("{player}, lift your traveller so that I can see the number."),
    ),
    "face-up": Wording(N_("Turn {place} face down"), N_("The token on {place} should hide its number.")),
    "face-down": Wording(N_("Turn {place} number up"), N_("The token on {place} should show its number.")),
    "peeked": Wording(N_("Turn {place} face down"), N_("Oops, a number is showing!")),
    "token-pocketed": Wording(
        N_("That token stays on {place}"), N_("That token wasn't a match, so it stays on the board.")
    ),
    "token-taken": Wording(N_("Oops! A token goes on {place}"), N_("Oops, a token is missing!")),
    "token-moved": Wording(N_("Oops! That token lives on {place}"), N_("Oops, a token has slipped!")),
    "token-extra": Wording(N_("Take the token off {place}"), N_("No token belongs on {place}.")),
    "put-back": Wording(N_("Put {who} back on {place}"), N_("Oops, {piece} has moved!")),
    "not-your-turn": Wording(N_("{Turn}'s turn, not {who}'s")),
    "taken": Wording(N_("Somebody is on {place}"), N_("Somebody is there already.")),
    "no-diagonals": Wording(N_("Follow the lines"), N_("No diagonals! Hop along the lines.")),
    "too-far": Wording(N_("Too far! That was {0}. You rolled {1}")),
}
