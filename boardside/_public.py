"""The names of the package `boardside`."""

from boardside.engine.chores import Chore
from boardside.engine.errors import BadInput
from boardside.engine.game import Game
from boardside.engine.match import Match
from boardside.engine.verdicts import Move
from boardside.engine.verdicts import Refusal
from boardside.engine.verdicts import Reveal
from boardside.engine.verdicts import Unchanged
from boardside.engine.verdicts import Unfinished
from boardside.engine.history import History
from boardside.engine.luck import pick, shuffled
from boardside.engine.seating import Seating
from boardside.engine.position import Position
from boardside.engine.reading import Evidence, Hint, Reading, Status
from boardside.engine.referee import State, start, step
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Draw, Drawn, Oops, Record, Seen, Tick
from boardside.engine.search import Searchable
from boardside.engine.simple import SimpleGame
from boardside.firmware.games import game_named, kit_reader
from boardside.firmware.games.board_files import read_board
from boardside.firmware.games.pack import GamePack
from boardside.firmware.games.simple.kit import grid_boxes, simple_kit
from boardside.firmware.games.simple.pack import simple_pack
from boardside.firmware.image_files import load_picture
from boardside.firmware.kit.design import Section
from boardside.firmware.kit.pen import Pen
from boardside.firmware.sim.mock_table import MockTable
from boardside.firmware.storage.journal import Journal, read_journal
from boardside.firmware.storage.saved_games import saved_games
from boardside.firmware.teach.grid import teach_grid
from boardside.hardware.button import MockButton, PushButton
from boardside.hardware.camera import MockCamera
from boardside.hardware.camera_process import PiCameraProcess
from boardside.hardware.display import MockDisplay, Oled
from boardside.hardware.errors import DeviceError
from boardside.hardware.pi_camera import PiCamera
from boardside.hardware.speaker import AlsaSpeaker, MockSpeaker
from boardside.hardware.usb_camera import UsbCamera
from boardside.vision.reader import Reader

__all__ = [
    "AlsaSpeaker",
    "BadInput",
    "ButtonDown",
    "ButtonUp",
    "Chore",
    "DeviceError",
    "Draw",
    "Drawn",
    "Evidence",
    "Game",
    "GamePack",
    "Hint",
    "History",
    "Journal",
    "Match",
    "MockButton",
    "MockCamera",
    "MockDisplay",
    "MockSpeaker",
    "MockTable",
    "Move",
    "Oled",
    "Oops",
    "Pen",
    "PiCamera",
    "PiCameraProcess",
    "Position",
    "PushButton",
    "Reader",
    "Reading",
    "Record",
    "Refusal",
    "Reveal",
    "Searchable",
    "Seating",
    "Section",
    "Seen",
    "SimpleGame",
    "State",
    "Status",
    "Tick",
    "Unchanged",
    "Unfinished",
    "UsbCamera",
    "game_named",
    "grid_boxes",
    "kit_reader",
    "load_picture",
    "pick",
    "read_board",
    "read_journal",
    "saved_games",
    "shuffled",
    "simple_kit",
    "simple_pack",
    "start",
    "step",
    "teach_grid",
]
