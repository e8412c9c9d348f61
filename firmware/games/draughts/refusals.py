"""Each reason for which this game refuses a board, as it is written and as it is spoken."""

from boardside.firmware.games.base.words import Wording
from boardside.firmware.language import N_

REFUSALS = {
    "twelve-each": Wording(
        N_("12 each, on the squares of one colour"),
        N_("Each side needs twelve pieces, in its three rows, all on squares of one colour."),
    ),
    "to-start": Wording(N_("Nearly ready!"), N_("Nearly ready! Have a look at {place}.")),
    "not-your-turn": Wording(N_("It is {Turn}'s turn"), N_("Wait for your turn!")),
    "one-piece": Wording(N_("Move only one piece"), N_("You may move only one piece.")),
    "diagonal": Wording(
        N_("Go corner to corner"), N_("Pieces go corner to corner, and stay on their own colour.")
    ),
    "backwards": Wording(N_("Only kings go backwards"), N_("Only a king may go backwards.")),
    "taken": Wording(N_("{place} is taken"), N_("There's a piece on {place} already.")),
    "one-square": Wording(N_("Just one square"), N_("Go just one square, unless you jump over a piece.")),
    "own-piece": Wording(N_("Don't jump your own piece"), N_("You can't jump over your own piece.")),
    "must-jump": Wording(
        N_("You must jump! {place} can"), N_("If you can jump, you must! The piece from {place} can jump.")
    ),
    "jump-on": Wording(N_("Finish the jump!"), N_("The jump isn't finished! Keep going while you can.")),
    "crowning-ends": Wording(
        N_("A new king stops on {place}"), N_("A piece that is crowned stops there, on {place}.")
    ),
    "no-king": Wording(
        N_("No king yet. One piece only"),
        N_("That's no king yet. Only one piece belongs on {place}, until it reaches the far row."),
    ),
}
