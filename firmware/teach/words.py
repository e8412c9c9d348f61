"""The words of the page's Teach tab."""

from boardside.firmware.language import N_

TEACHING_WORDS = {
    "teachTitle": N_("Teach me a board that you own"),
    "emptyHelp": N_(
        "1. Put the empty board under the camera, in even light, with its edges in the picture. Then choose "
        "its game, and I take a picture."
    ),
    "practiceHelp": N_(
        "1. Choose a game. I photograph a board for you to practise on, with no markers, and later put the "
        "pieces on it for you."
    ),
    "cardsHelp": N_("Only if I say that your board needs marker cards, print them here:"),
    "gridHelp": N_(
        "2. Count its columns and rows, homes included, and drag the four rings onto the grid's corners."
    ),
    "cornersHelp": N_("2. Drag the four rings onto the outer corners of the squares."),
    "cornersKeys": N_("Keys in the picture: Tab chooses a ring, and the arrows move it, faster with Shift."),
    "namesHelp": N_("2. Tap the middle of each place in turn. Next: {place}."),
    "namesDone": N_("Every place is marked."),
    "namesKeys": N_("Keys in the picture: the arrows move the cross, faster with Shift. Enter taps."),
    "untap": N_("Take back the last tap"),
    "marksHelp": N_("3. Choose a mark, and tap the squares that have it."),
    "gridKeys": N_(
        "Keys in the picture: the arrows choose a square or move a ring, faster with Shift. "
        "Enter marks the square, and the digits choose a mark."
    ),
    "sizeLimits": N_("A board has {0} to {1} columns and {2} to {3} rows."),
    "columns": N_("Columns"),
    "rows": N_("Rows"),
    "turnGrid": N_("Turn the grid"),
    "top": N_("Top of the board"),
    "corner0": N_("Top left corner"),
    "corner1": N_("Top right corner"),
    "corner2": N_("Bottom right corner"),
    "corner3": N_("Bottom left corner"),
    "dotsHelp": N_("2. Tap the middle of every dot. Then join the dots that have a line between them."),
    "dotsKeys": N_(
        "Keys in the picture: the arrows move the cross, faster with Shift, or go from dot to dot. "
        "Enter taps, and 1 to 4 choose what a tap does."
    ),
    "cross": N_("The cross, which taps the picture"),
    "tokenDot": N_("Dot with a token"),
    "plainDot": N_("Plain dot"),
    "join": N_("Add or remove a line"),
    "rubOut": N_("Remove a dot"),
    "joinAll": N_("Join all neighbours"),
    "dotCount": N_("Dots with a token: {tokens}. Lines: {lines}."),
    "crossHelp": N_("2. Drag the four rings until the squares lie on those of the cross."),
    "armsHelp": N_(
        "3. Say whose yard is whose. Its number is also on the square where that player comes out."
    ),
    "yard": N_("Yard {number}"),
    "playerNumber": N_("Player {number}"),
    "inRows": N_("Straight rows"),
    "winding": N_("A spiral, or any other track"),
    "rowsHelp": N_(
        "2. Drag the four rings onto the outer corners of the squares, and turn the grid until the numbers "
        "match. If they never do, trace the track instead."
    ),
    "traceHelp": N_(
        "2. Say how many squares there are. Tap the first, each one where the track bends, and the last. Or "
        "draw along it with a finger."
    ),
    "closer": N_("Closer"),
    "traceAgain": N_("Trace it again"),
    "squares": N_("Squares"),
    "square": N_("Square {number}"),
    "dice": N_("Dice"),
    "traceTool": N_("Trace"),
    "jumpsTool": N_("Ladder, snake or jump"),
    "waitsTool": N_("Miss a turn"),
    "repeatsTool": N_("Move the roll again"),
    "rerollsTool": N_("Roll again"),
    "unmarkTool": N_("Remove a mark"),
    "traceNote": N_("Then choose any mark, and drag a number that is out of place. Its neighbours follow."),
    "jumpsNote": N_("Tap where it begins, and then where it ends."),
    "jumpEnd": N_("From {number}: tap where it ends. For back to the start, tap {number} again."),
    "waitsNote": N_("Tap once for each turn that is missed."),
    "repeatsNote": N_("Tap each goose, or other square that doubles a move."),
    "rerollsNote": N_("Tap each square that gives another roll."),
    "unmarkNote": N_("Tap a square to make it plain."),
    "trackKeys": N_(
        "Keys in the picture: the arrows move the cross or a ring, faster with Shift, or go from square to "
        "square. Enter taps, and 1 to 6 choose what a tap does."
    ),
    "boardName": N_("Its name"),
    "toPieces": N_("On to the pieces"),
    "toPlaces": N_("Back to the places"),
    "startAgain": N_("Start again"),
    "startAgainAsk": N_("Start again? The picture, its marks and the pieces shown will be lost."),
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
    "practised": N_("I know this board now. It is on the table: go to Play, and try it."),
    "taught": N_("I know this board now. Set it up, and play!"),
}
