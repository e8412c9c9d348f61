"""The names of the package `boardside`."""

from engine.chores import Chore
from engine.errors import BadInput
from engine.game import Game, Match, Move, Refusal, Reveal, Unchanged, Unfinished
from engine.history import History
from engine.position import Position
from engine.reading import Evidence, Hint, Reading, Status
from engine.referee import State, start, step
from engine.referee.messages import ButtonDown, ButtonUp, Draw, Drawn, Oops, Record, Seen, Tick
from engine.search import Searchable
from engine.simple import SimpleGame
from firmware.games import game_named, kit_reader
from firmware.games.board_files import read_board
from firmware.games.pack import GamePack
from firmware.games.simple.kit import grid_boxes, simple_kit
from firmware.games.simple.pack import simple_pack
from firmware.image_files import load_picture
from firmware.kit.design import Section
from firmware.kit.pen import Pen
from firmware.sim.mock_table import MockTable
from firmware.storage.journal import Journal, read_journal
from firmware.storage.saved_games import saved_games
from firmware.teach.grid import teach_grid
from hardware.button import MockButton, PushButton
from hardware.camera import MockCamera
from hardware.camera_process import PiCameraProcess
from hardware.display import MockDisplay, Oled
from hardware.errors import DeviceError
from hardware.pi_camera import PiCamera
from hardware.speaker import AlsaSpeaker, MockSpeaker
from hardware.usb_camera import UsbCamera
from vision.reader import Reader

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
    "read_board",
    "read_journal",
    "saved_games",
    "simple_kit",
    "simple_pack",
    "start",
    "step",
    "teach_grid",
]
