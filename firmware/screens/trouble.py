"""Screens for what is wrong: the reason, and the smallest repair."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, product

from boardside.engine.chores import Chore
from boardside.engine.no_die import has_die, split_routes
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, capitalise, format_message, ngettext
from boardside.firmware.screens.camera_hints import explain_hint
from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import die, icon
from boardside.firmware.screens.layouts import MAP_WIDTH, SMALL_DIE, footer, message

BESIDE_MAP = WIDTH - MAP_WIDTH
REPAIR_TOP = 43
LONGEST_ROUTE = 12
LONGEST_JUMP = 4
"""How many places of one piece's route fit on two short lines."""
MOST_BACK = 3
"""How many steps a child can count backwards without the map."""
MANY_REPAIRS = 4
"""From this many repairs on, the board is being rebuilt, not mended."""


def draw_blind_play_offer(roll: int | None) -> Screen:
    text = _("No camera. Dice and cards only?")
    return message(icon("camera", 32), text, _("Press for yes"), press=True, roll=roll)


def draw_cannot_see(pack: GamePack, reading: Reading, roll: int | None) -> Screen:
    """Why the board cannot be read, with the places at fault marked on the map."""
    if reading.status is Status.CAMERA:
        return message(icon("camera", 32), _("No camera. Check its cable"), roll=roll)
    picture, text = explain_hint(reading, pack)[:2]
    is_one_place = reading.hint is Hint.COVERED and len(reading.places) == 1
    if is_one_place:
        text = _("I can't see {place}, so hands away").format(place=pack.words.place(reading.places[0]))
    if is_one_place or reading.hint in (
        Hint.STRANGER,
        Hint.OVERLAP,
        Hint.ASTRIDE,
        Hint.DOUBTFUL,
        Hint.CUT_OFF,
    ):
        screen = screen_with_map(pack, marked=reading.between or reading.places)
        screen.text(text, (0, 0, BESIDE_MAP, REPAIR_TOP + 2))
        screen.picture(
            pack.pictures.icon(reading.subject, 16) if reading.between else icon(picture, 16), 28, 55
        )
        if roll:
            screen.picture(die(roll, SMALL_DIE), 55, 55)
        return screen
    return message(icon(picture, 32), text, roll=roll)


def draw_move_question(
    pack: GamePack, steps: Sequence[Chore], question: str, bottom_line: str, press: bool = False
) -> Screen:
    """A move on the map, with a question about it."""
    screen = screen_with_map(pack, steps)
    screen.text(question, (0, 0, BESIDE_MAP, 24), MEDIUM)
    screen.picture(pack.pictures.icon(steps[0].piece, 20), 10, 37)
    screen.text(describe_first_routes(pack, steps), (21, 25, BESIDE_MAP - 21, 26), MEDIUM)
    footer(screen, bottom_line, press, BESIDE_MAP)
    return screen


def describe_route(pack: GamePack, steps: Sequence[Chore]) -> str:
    """Steps that start on one place, in words: "a4 to b4 b5"."""
    targets = " ".join(pack.words.place(step.target or "") for step in steps)
    return _("{source} to {target}").format(source=pack.words.place(steps[0].source or ""), target=targets)


def _describe_hops(pack: GamePack, hops: Sequence[Chore], most: int | None = None) -> str:
    """One piece's hops in words. Beyond `most` places, the middle of the route is left to the map."""
    if len(hops) == 1:
        return describe_route(pack, hops)
    places = [pack.words.place(place or "") for place in (hops[0].source, *(hop.target for hop in hops))]
    return " » ".join([*places[: most - 2], "...", places[-1]] if most and len(places) > most else places)


def describe_each_route(pack: GamePack, steps: Sequence[Chore]) -> list[str]:
    """A move in words, with one entry for each piece or party that goes."""
    if not has_die(pack.rules):
        return [_describe_hops(pack, hops) for hops in split_routes(steps)]
    groups = [list(group) for _source, group in groupby(steps, lambda step: step.source)]
    return [f"{group[0].count}x " * (group[0].count > 1) + describe_route(pack, group) for group in groups]


def describe_first_routes(pack: GamePack, steps: Sequence[Chore]) -> str:
    """As many of a move's routes as fit on two short lines. The map has them all."""
    if not has_die(pack.rules):
        moves = split_routes(steps)[-2:]
        if len(moves) == 1:
            return _describe_hops(pack, moves[0], LONGEST_JUMP)
        return "\n".join(describe_route(pack, [replace(hops[0], target=hops[-1].target)]) for hops in moves)
    lines = describe_each_route(pack, steps)[:2]
    if len(lines) > 1 and max(map(len, lines)) > LONGEST_ROUTE:
        lines = [
            f"{pack.words.place(s.source or '')} » {pack.words.place(s.target or '')}" for s in steps[:2]
        ]
    return "\n".join(lines)


def draw_rejected_correction(roll: int | None) -> Screen:
    """Say that the players' correction of the camera gives no legal board."""
    text = _("That correction won't do. Was I right?")
    return message(icon("camera", 32), text, _("Press to take it back"), press=True, roll=roll)


def screen_with_map(pack: GamePack, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Screen:
    """A new screen with the board's map on its right."""
    screen = Screen()
    screen.picture(pack.pictures.map(chores, marked), WIDTH - MAP_WIDTH // 2, HEIGHT // 2)
    return screen


def draw_mistake(
    pack: GamePack, refusal: Refusal, turn: str | None, roll: int | None, holds_up_hint: bool = False
) -> Screen:
    """Why a board is refused, above its first repair."""
    reason = describe_refusal(pack, refusal, turn)
    if refusal.reason == "too-far" and turn and not roll:
        reason = _("Too far for one roll")
    if holds_up_hint:
        reason = _("Put this right, then a hint")
    if not refusal.repair or refusal.reason == "steps-left":
        picture = pack.pictures.icon(refusal.piece, 30) if refusal.piece else icon("people", 32)
        return message(picture, reason, roll=roll)
    chore = first_repair(refusal)
    screen = screen_with_map(pack, [chore])
    screen.text(reason, (0, 0, BESIDE_MAP, REPAIR_TOP - 2), MEDIUM)
    screen.picture(pack.pictures.icon(chore.piece, 16), 8, 54)
    if roll:
        screen.picture(die(roll, SMALL_DIE), BESIDE_MAP - 8, 54)
    width = BESIDE_MAP - 17 - (SMALL_DIE + 1 if roll else 0)
    text = capitalise(back) if (back := describe_steps_back(pack, refusal)) else describe_repair(pack, chore)
    screen.text(text, (17, REPAIR_TOP, width, HEIGHT - REPAIR_TOP), SMALL)
    return screen


def is_rebuilding(refusal: Refusal) -> bool:
    """Whether so much is wrong that the players are asked to rebuild the board."""
    return len(refusal.repair) >= MANY_REPAIRS and refusal.reason in ("missing", "mend")


def first_repair(refusal: Refusal) -> Chore:
    """The repair to ask for first: one of the piece that the refusal names, if there is one."""
    return next((chore for chore in refusal.repair if chore.piece == refusal.piece), refusal.repair[0])


def describe_refusal(pack: GamePack, refusal: Refusal, turn: str | None) -> str:
    """Why a board is refused. Reasons that not every game shares are left to the game's words."""
    words = pack.words
    if is_rebuilding(refusal):
        return _("Let's rebuild.\n{count} to go").format(count=len(refusal.repair))
    match refusal.reason:
        case "missing":
            return format_message(
                _("I can't find {piece}"), piece=words.piece(refusal.piece, *refusal.numbers)
            )
        case "extra":
            return format_message(_("Too many: {piece}"), piece=words.piece(refusal.piece))
        case "not-yet":
            return format_message(_("First move {piece}"), piece=words.piece(refusal.piece))
        case "take-off":
            return format_message(_("Take off {piece} first"), piece=words.piece(refusal.piece))
        case "mend":
            chore = refusal.repair[0]
            text = _("Move {piece}") if chore.source else _("Put back {piece}")
            return format_message(text, piece=words.piece(chore.piece, chore.count))
        case "out-of-turn":
            return _("Wait! {player} is next").format(player=words.player(turn or ""))
        case "not-my-move":
            return _("That's not my move")
        case "steps-left":
            count = refusal.numbers[0]
            return ngettext("{count} more step", "{count} more steps", count).format(count=count)
    return words.refusal(refusal, turn)


def count_cells_apart(pack: GamePack, chore: Chore) -> int | None:
    """The columns plus the rows between a chore's ends. `None` off the board, and on a board with no grid."""
    ends = product(*(pack.cells.get(place or "", ()) for place in (chore.source, chore.target)))
    return min((abs(a - c) + abs(b - d) for (a, b), (c, d) in ends), default=None)


def describe_steps_back(pack: GamePack, refusal: Refusal) -> str | None:
    """Words such as "back one square", if a move went too far and that is all the repair it needs."""
    if len(refusal.repair) != 1 or refusal.reason != "too-far":
        return None
    apart = count_cells_apart(pack, refusal.repair[0]) or 0
    extra_steps = refusal.numbers[0] - refusal.numbers[1]
    return pack.coach.back(apart) if apart == extra_steps and apart <= MOST_BACK else None


def describe_repair(pack: GamePack, chore: Chore) -> str:
    """One repair in a few words."""
    if chore.source == chore.target:
        text = _("Turn {source}")
    elif chore.target is None:
        text = ngettext("Take off {source}", "Take {count} off {source}", chore.count)
    elif chore.source is None:
        text = ngettext("Put on {target}", "Put {count} on {target}", chore.count)
    else:
        text = _("{source} to {target}")
    source, target = (pack.words.place(place or "") for place in (chore.source, chore.target))
    return text.format(count=chore.count, source=source, target=target)
