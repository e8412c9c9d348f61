"""Screens for what is wrong: the reason, and the smallest repair."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, product

from boardside.engine.chores import Chore
from boardside.engine.no_die import has_die, split_routes
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, capitalised, filled, ngettext
from boardside.firmware.screens.camera_hints import advice
from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import die, icon
from boardside.firmware.screens.layouts import MAP_WIDTH, SMALL_DIE, footer, message

BESIDE_MAP = WIDTH - MAP_WIDTH
REPAIR_TOP = 43
LONGEST_ROUTE = 12
LONGEST_JUMP = 4
"""The places of one piece's way that two short lines hold."""
MOST_BACK = 3
"""Steps that a child can count backwards without the map."""
MANY_REPAIRS = 4
"""From this many, the board is being rebuilt, not mended."""


def offer_blind_play(roll: int | None) -> Screen:
    text = _("No camera. Dice and cards only?")
    return message(icon("camera", 32), text, _("Press for yes"), press=True, roll=roll)


def cannot_see(pack: GamePack, reading: Reading, roll: int | None) -> Screen:
    if reading.status is Status.CAMERA:
        return message(icon("camera", 32), _("No camera. Check its cable"), roll=roll)
    picture, text = advice(reading, pack)[:2]
    one_place = reading.hint is Hint.COVERED and len(reading.places) == 1
    if one_place:
        text = _("I can't see {place}, so hands away").format(place=pack.words.place(reading.places[0]))
    if one_place or reading.hint in (Hint.STRANGER, Hint.OVERLAP, Hint.ASTRIDE, Hint.DOUBTFUL, Hint.CUT_OFF):
        screen = with_map(pack, marked=reading.between or reading.places)
        screen.text(text, (0, 0, BESIDE_MAP, REPAIR_TOP + 2))
        screen.picture(
            pack.pictures.icon(reading.subject, 16) if reading.between else icon(picture, 16), 28, 55
        )
        if roll:
            screen.picture(die(roll, SMALL_DIE), 55, 55)
        return screen
    return message(icon(picture, 32), text, roll=roll)


def whole_move(
    pack: GamePack, steps: Sequence[Chore], question: str, hint: str, press: bool = False
) -> Screen:
    screen = with_map(pack, steps)
    screen.text(question, (0, 0, BESIDE_MAP, 24), MEDIUM)
    screen.picture(pack.pictures.icon(steps[0].piece, 20), 10, 37)
    screen.text(first_routes(pack, steps), (21, 25, BESIDE_MAP - 21, 26), MEDIUM)
    footer(screen, hint, press, BESIDE_MAP)
    return screen


def route(pack: GamePack, steps: Sequence[Chore]) -> str:
    """Of steps that start on one place."""
    targets = " ".join(pack.words.place(step.target or "") for step in steps)
    return _("{source} to {target}").format(source=pack.words.place(steps[0].source or ""), target=targets)


def _hops(pack: GamePack, hops: Sequence[Chore], most: int | None = None) -> str:
    """Of one piece. Beyond `most` places, the middle of the way is left to the map."""
    if len(hops) == 1:
        return route(pack, hops)
    places = [pack.words.place(place or "") for place in (hops[0].source, *(hop.target for hop in hops))]
    return " » ".join([*places[: most - 2], "...", places[-1]] if most and len(places) > most else places)


def routes(pack: GamePack, steps: Sequence[Chore]) -> list[str]:
    if not has_die(pack.rules):
        return [_hops(pack, hops) for hops in split_routes(steps)]
    groups = [list(group) for _source, group in groupby(steps, lambda step: step.source)]
    return [f"{group[0].count}x " * (group[0].count > 1) + route(pack, group) for group in groups]


def first_routes(pack: GamePack, steps: Sequence[Chore]) -> str:
    """As many as two short lines hold. The map has them all."""
    if not has_die(pack.rules):
        moves = split_routes(steps)[-2:]
        if len(moves) == 1:
            return _hops(pack, moves[0], LONGEST_JUMP)
        return "\n".join(route(pack, [replace(hops[0], target=hops[-1].target)]) for hops in moves)
    lines = routes(pack, steps)[:2]
    if len(lines) > 1 and max(map(len, lines)) > LONGEST_ROUTE:
        lines = [
            f"{pack.words.place(s.source or '')} » {pack.words.place(s.target or '')}" for s in steps[:2]
        ]
    return "\n".join(lines)


def miscorrected(roll: int | None) -> Screen:
    text = _("That correction won't do. Was I right?")
    return message(icon("camera", 32), text, _("Press to take it back"), press=True, roll=roll)


def with_map(pack: GamePack, chores: Sequence[Chore] = (), marked: Sequence[str] = ()) -> Screen:
    screen = Screen()
    screen.picture(pack.pictures.map(chores, marked), WIDTH - MAP_WIDTH // 2, HEIGHT // 2)
    return screen


def mistake(pack: GamePack, refusal: Refusal, turn: str | None, roll: int | None) -> Screen:
    reason = reason_for(pack, refusal, turn)
    if refusal.reason == "too-far" and turn and not roll:
        reason = _("Too far for one roll")
    if not refusal.repair or refusal.reason == "steps-left":
        picture = pack.pictures.icon(refusal.piece, 30) if refusal.piece else icon("people", 32)
        return message(picture, reason, roll=roll)
    chore = first_repair(refusal)
    screen = with_map(pack, [chore])
    screen.text(reason, (0, 0, BESIDE_MAP, REPAIR_TOP - 2), MEDIUM)
    screen.picture(pack.pictures.icon(chore.piece, 16), 8, 54)
    if roll:
        screen.picture(die(roll, SMALL_DIE), BESIDE_MAP - 8, 54)
    width = BESIDE_MAP - 17 - (SMALL_DIE + 1 if roll else 0)
    text = capitalised(back) if (back := steps_back(pack, refusal)) else repair_for(pack, chore)
    screen.text(text, (17, REPAIR_TOP, width, HEIGHT - REPAIR_TOP), SMALL)
    return screen


def is_rebuilding(refusal: Refusal) -> bool:
    return len(refusal.repair) >= MANY_REPAIRS and refusal.reason in ("missing", "mend")


def first_repair(refusal: Refusal) -> Chore:
    return next((chore for chore in refusal.repair if chore.piece == refusal.piece), refusal.repair[0])


def reason_for(pack: GamePack, refusal: Refusal, turn: str | None) -> str:
    words = pack.words
    if is_rebuilding(refusal):
        return _("Let's rebuild.\n{count} to go").format(count=len(refusal.repair))
    match refusal.reason:
        case "missing":
            return filled(_("I can't find {piece}"), piece=words.piece(refusal.piece, *refusal.numbers))
        case "extra":
            return filled(_("Too many: {piece}"), piece=words.piece(refusal.piece))
        case "not-yet":
            return filled(_("First move {piece}"), piece=words.piece(refusal.piece))
        case "take-off":
            return filled(_("Take off {piece} first"), piece=words.piece(refusal.piece))
        case "mend":
            chore = refusal.repair[0]
            text = _("Move {piece}") if chore.source else _("Put back {piece}")
            return filled(text, piece=words.piece(chore.piece, chore.count))
        case "not-my-move":
            return _("That's not my move")
        case "steps-left":
            count = refusal.numbers[0]
            return ngettext("{count} more step", "{count} more steps", count).format(count=count)
    return words.refusal(refusal, turn)


def steps_back(pack: GamePack, refusal: Refusal) -> str | None:
    """Such as "back one square", if that is all that a move needs which went too far."""
    if len(refusal.repair) != 1 or refusal.reason != "too-far":
        return None
    chore = refusal.repair[0]
    ends = product(*(pack.cells.get(place or "", ()) for place in (chore.source, chore.target)))
    apart = min((abs(a - c) + abs(b - d) for (a, b), (c, d) in ends), default=0)
    return pack.coach.back(apart) if apart == refusal.numbers[0] - refusal.numbers[1] <= MOST_BACK else None


def repair_for(pack: GamePack, chore: Chore) -> str:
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
