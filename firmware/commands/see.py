"""`boardside see`: read the pieces in pictures, each on its own, with no game in progress."""

import json
from argparse import Namespace
from collections import Counter
from pathlib import Path

import cv2

from boardside.engine.errors import BadInput
from boardside.engine.position import Position
from boardside.engine.reading import Reading, Status
from boardside.firmware.games.pack import GamePack
from boardside.firmware.image_files import load_picture
from boardside.firmware.own_boards.library import Library, kept_boards, open_board
from boardside.firmware.runtime.explanations import explain_picture
from boardside.firmware.screens.camera_hints import explain_hint
from boardside.vision.annotate import annotate
from boardside.vision.appearance import Picture


def run(arguments: Namespace) -> None:
    first = open_board(arguments.board) if arguments.board else None
    unreadable, library = [], Library(kept_boards(arguments.state) if arguments.state else (), first)
    with_evidence = arguments.evidence
    for path in arguments.pictures:
        try:
            picture = load_picture(path)
        except BadInput as error:
            unreadable.append(f"{path}: {error}")
            if arguments.json:
                print(json.dumps({"status": Status.UNREADABLE, "reason": str(error)}), flush=True)
            continue
        sight = library.look(picture)
        reading, pack = sight.reading, library.pack_of(sight.reading)
        explain_picture(reading, pack)
        summary = (
            "ok" if reading.status is Status.OK else f"{reading.status}: {explain_hint(reading, pack)[2]}"
        )
        if arguments.annotate:
            _save(annotate(picture, sight, summary), arguments.annotate, path.stem)
        if arguments.json:
            evidence = {"evidence": _describe_evidence(reading)} if with_evidence else {}
            print(json.dumps(_describe_reading(reading, pack) | evidence), flush=True)
        else:
            listing = _format_position(reading.pieces) if reading.status is Status.OK else []
            listing += _format_doubts(reading) if with_evidence else []
            print(f"{path}: {summary}", *listing, sep="\n", flush=True)
        del picture, sight  # to leave room for decoding the next
    if unreadable and not arguments.json:
        raise BadInput("; ".join(unreadable))


def _describe_reading(reading: Reading, pack: GamePack | None) -> dict[str, object]:
    if reading.status is Status.OK:
        return {
            "status": reading.status,
            "game": pack and pack.kind,
            "pieces": reading.pieces.to_json(),
        }
    return {
        "status": reading.status,
        "reason": explain_hint(reading, pack)[2],
        "hint": reading.hint,
        "places": reading.places,
    }


def _describe_evidence(reading: Reading) -> dict[str, object]:
    return {
        place: {
            "seen": round(belief.seen, 3),
            "contents": [{"pieces": pieces, "p": round(p, 3)} for pieces, p in belief.contents],
        }
        for place, belief in reading.evidence.items()
    }


def _format_doubts(reading: Reading) -> list[str]:
    """Describe each place that is in sight but uncertain."""
    return [
        f"  {place}? "
        + "; ".join(
            [
                f"{belief.seen:.0%} seen",
                *(f"{p:.0%} {' + '.join(pieces) or 'empty'}" for pieces, p in belief.contents),
            ]
        )
        for place, belief in reading.evidence.items()
        if belief.seen and belief.sureness < 0.995
    ]


def _format_position(position: Position) -> list[str]:
    return [
        f"  {place}: "
        + ", ".join(piece if n == 1 else f"{n} x {piece}" for piece, n in Counter(pieces).items())
        for place, pieces in position.to_json().items()
    ]


def _save(picture: Picture, folder: Path, stem: str) -> None:
    """Save a picture under the original's name, or the next free one. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    number, path = 1, folder / f"{stem}-seen.jpg"
    while path.exists():
        number += 1
        path = folder / f"{stem}-seen-{number}.jpg"
    path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
