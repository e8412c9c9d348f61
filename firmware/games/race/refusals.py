"""Each reason for which a race refuses a board, as it is written and as it is spoken."""

from boardside.firmware.games.base.words import Wording
from boardside.firmware.language import N_

REFUSALS = {
    "heap": Wording(
        N_("Spread out the pieces in the yard"),
        N_("Spread out the pieces in {place}, so that I can count them."),
    ),
    "not-your-turn": Wording(N_("It is {Turn}'s turn")),
    "too-far": Wording(N_("That was {0}. You rolled {1}")),
    "put-back": Wording(N_("That piece stays where it was"), N_("That piece stays where it was.")),
    "safe": Wording(N_("That square is safe. Share it"), N_("That square is safe, so you share it.")),
    "one-piece": Wording(N_("Move only one piece"), N_("You may move only one piece.")),
    "off-route": Wording(N_("That is not your way"), N_("That square is not on your way home.")),
    "backwards": Wording(N_("That is the wrong way"), N_("That's the wrong way.")),
    "need-roll": Wording(N_("It takes a {rolls} to come out"), N_("It takes a {rolls} to come out.")),
    "enter-first": Wording(
        N_("Come out onto your first square"), N_("A piece comes out onto its first square, and stops there.")
    ),
    "must-enter": Wording(N_("You must bring a piece out"), N_("You must bring a piece out.")),
    "exact-roll": Wording(N_("Too much to get home"), N_("That roll is too much to get that piece home.")),
    "bounce": Wording(N_("To the end, then {0} back"), N_("Count to the end, and then {0} back.")),
    "own-square": Wording(N_("Your own piece is there"), N_("One of your own pieces is there already.")),
    "blockade": Wording(N_("A pair blocks the way"), N_("Two pieces together block the way.")),
    "third-roll": Wording(
        N_("Third time! Your turn is over"), N_("That's the third time in a row, so your turn is over.")
    ),
}
ON_A_TRACK = Wording(
    N_("Who plays? Put your counters on squares 1 to {last}"),
    N_("Who's playing? Put your counters on squares 1 to {last}, so that I can see them."),
)
IN_THE_YARDS = Wording(
    N_("Put two colours or more in their yards"), N_("Who's playing? Put two colours or more in their yards.")
)
TO_START = Wording(N_("Nearly ready!"))
"""How a board that is no set-up is refused."""
