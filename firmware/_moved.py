"""Released modules of `firmware` that have moved. Each old name imports the very same module as the new
one."""

MOVED = {
    "boards": "games.board_files",
    "chance": "runtime.chance",
    "devices": "runtime.devices",
    "doctor.aim": "screens.aim",
    "idle": "runtime.idle",
    "journal": "storage.journal",
    "json_lines": "storage.json_lines",
    "kept_file": "storage.json_file",
    "library": "own_boards.library",
    "live": "runtime.threads",
    "loop": "runtime.loop",
    "notices": "runtime.notices",
    "notify": "runtime.systemd",
    "pictures": "image_files",
    "power": "runtime.power",
    "preferences": "config.preferences",
    "reasons": "screens.camera_hints",
    "recorder": "storage.recorder",
    "rig": "sim.rig",
    "schooling": "own_boards.teaching",
    "script": "sim.script",
    "settings": "config.settings",
    "settings_file": "text_files",
    "simulation": "balance",
    "sounds": "voice.sounds",
    "store": "storage.saved_games",
    "terminal": "screens.terminal",
}
RETIRED_FROM = {"settings_file": ("Statement", "Garbled", "statements")}
