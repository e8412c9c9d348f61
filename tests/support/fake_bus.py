"""An I2C bus with a model of an OLED's controller chip on it, for the real luma drivers to talk to.

    bus = FakeBus("sh1106").install(monkeypatch)
    Oled("sh1106").show(picture)
    assert bus.picture().tobytes() == picture.tobytes()

Only `smbus2.SMBus` is replaced, so luma takes the path that it takes on a Pi.
"""

import errno
import os
import random
import threading

import pytest
from PIL import Image

WIDTH, HEIGHT, PAGES = 128, 64, 8
COMMANDS, DATA = 0x00, 0x40


class Chip:
    """What the two controllers share: pages of bytes, each byte eight pixels with the low bit on top."""

    columns = WIDTH
    first_visible = 0
    arguments = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)

    def __init__(self):
        noise = random.Random(0)  # memory is not blank at power-on
        self.memory = [bytearray(noise.randbytes(self.columns)) for _ in range(PAGES)]
        self.lit = False
        self.contrast = None
        self.page = self.column = 0

    def commands(self, stream):
        stream = iter(stream)
        for code in stream:
            self.command(code, [next(stream) for _ in range(self.arguments.get(code, 0))])

    def command(self, code, values):
        if code in (0xAE, 0xAF):
            self.lit = code == 0xAF
        elif code == 0x81:
            (self.contrast,) = values
        elif code <= 0x0F:
            self.column = self.column & 0xF0 | code
        elif code <= 0x1F:
            self.column = self.column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code <= 0xB7:
            self.page = code & 7

    def write(self, byte):
        if self.column < self.columns:
            self.memory[self.page][self.column] = byte
        self.column = (self.column + 1) % self.columns

    def picture(self):
        if not self.lit:
            return Image.new("1", (WIDTH, HEIGHT))
        visible = [page[self.first_visible : self.first_visible + WIDTH] for page in self.memory]
        by_column = bytes(byte for column in zip(*visible, strict=True) for byte in column)
        return Image.frombytes("1", (HEIGHT, WIDTH), by_column, "raw", "1;R").transpose(
            Image.Transpose.TRANSPOSE
        )


class Sh1106(Chip):
    """132 columns, of which the glass shows the middle 128. It has no window and never changes page."""

    columns = 132
    first_visible = 2


class Ssd1306(Chip):
    """Starts out addressed by page, like the SH1106, and can instead fill a window row by row."""

    arguments = Chip.arguments | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}

    def __init__(self):
        super().__init__()
        self.by_window = False
        self.left, self.right, self.top, self.bottom = 0, WIDTH - 1, 0, PAGES - 1

    def command(self, code, values):
        if code == 0x20:
            self.by_window = values[0] & 3 == 0
        elif code == 0x21:
            self.left, self.right = values
            self.column = self.left
        elif code == 0x22:
            self.top, self.bottom = values
            self.page = self.top
        else:
            super().command(code, values)

    def write(self, byte):
        at_edge = self.by_window and self.column == self.right
        super().write(byte)
        if at_edge:
            self.column = self.left
            self.page = self.top if self.page == self.bottom else self.page + 1


CHIPS = {"ssd1306": Ssd1306, "sh1106": Sh1106}


class FakeBus:
    """Bus number `port`, with one panel at `address`. Safe to look at while another thread draws."""

    def __init__(self, chip="ssd1306", address=0x3C, port=1):
        self.address = address
        self.port = port
        self.permitted = True
        self.open_handles = 0
        self.data_bytes = 0
        self._model = CHIPS[chip]
        self._chip = self._model()
        self._lock = threading.Lock()

    def install(self, monkeypatch: pytest.MonkeyPatch) -> "FakeBus":
        monkeypatch.setattr("smbus2.SMBus", self._open)
        return self

    def picture(self) -> Image.Image:
        """What the glass shows: 128x64 in mode "1", all black while the panel is off or unplugged."""
        with self._lock:
            return (self._chip or self._model()).picture()

    @property
    def lit(self) -> bool:
        chip = self._chip
        return chip is not None and chip.lit

    @property
    def contrast(self) -> int | None:
        return self._chip.contrast

    def unplug(self) -> None:
        with self._lock:
            self._chip = None

    def plug(self) -> None:
        """The panel comes back as at power-on: dark, and not set up."""
        with self._lock:
            self._chip = self._model()

    def _open(self, port):
        if port != self.port or not self.permitted:
            code = errno.ENOENT if port != self.port else errno.EACCES
            raise OSError(code, os.strerror(code), f"/dev/i2c-{port}")
        return _Handle(self)

    def _transfer(self, address, control, payload):
        with self._lock:
            if self._chip is None or address != self.address:
                raise OSError(errno.EREMOTEIO, os.strerror(errno.EREMOTEIO))
            if control == COMMANDS:
                self._chip.commands(payload)
            else:
                assert control == DATA
                self.data_bytes += len(payload)
                for byte in payload:
                    self._chip.write(byte)


class _Handle:
    """The part of smbus2.SMBus that luma uses."""

    def __init__(self, bus):
        self._bus = bus
        bus.open_handles += 1

    def write_i2c_block_data(self, address, register, data):
        assert len(data) <= 32
        self._bus._transfer(address, register, data)

    def i2c_rdwr(self, *messages):
        for message in messages:
            control, *payload = bytes(message)
            self._bus._transfer(message.addr, control, payload)

    def close(self):
        if self._bus is not None:
            self._bus.open_handles -= 1
            self._bus = None
