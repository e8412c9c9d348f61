"""The order of the boards that are kept beside the games. A Pi has no clock that could give it."""

from pathlib import Path

from boardside.firmware.storage.json_file import read_json_file, write_json_file

FILE, FORMAT = "order.json", 1
MOST_LISTED = 100


def _read_order(folder: Path) -> dict[str, str]:
    """Each file's name, the latest first, with the board that it is a version of."""
    order = read_json_file(folder / FILE, FORMAT).get("boards")
    return {name: str(source) for name, source in order.items()} if isinstance(order, dict) else {}


def put_first(path: Path, source: str) -> None:
    """Move a board's file to the front of the order.

    `source` identifies the board of which it is a version.
    """
    listed = _read_order(path.parent)
    order = [(path.name, source[-200:]), *(item for item in listed.items() if item[0] != path.name)]
    if order != list(listed.items()):
        write_json_file(path.parent / FILE, FORMAT, {"boards": dict(order[:MOST_LISTED])})


def rank_boards(folder: Path) -> list[Path]:
    """List the board files, in order of precedence.

    First is the latest version of each board, the last used leading. Then come unlisted files, by their time,
    and then earlier versions, whose prints may still be about. Raises `OSError`.
    """
    paths = {path.name: path for path in folder.glob("*.toml")}
    listed = {name: source for name, source in _read_order(folder).items() if name in paths}
    latest = {source: name for name, source in reversed(listed.items())}
    unlisted = sorted(paths.keys() - listed.keys(), key=lambda name: -paths[name].stat().st_mtime)
    current = [name for name, source in listed.items() if latest[source] == name]
    return [paths[name] for name in dict.fromkeys((*current, *unlisted, *listed))]
