"""The real luma drivers over a modelled chip, and the mock display."""

import gc
import random
import sys

import pytest
from luma.core.device import device as luma_device
from PIL import Image

from boardside.hardware.display import DRIVERS, RENEW_EVERY, SIZE, Brightness, MockDisplay, Oled
from boardside.hardware.errors import DeviceError
from tests.support.fake_bus import FakeBus
from tests.support.isolated import run_python

NOISE = Image.frombytes("1", SIZE, random.Random(1).randbytes(1024))
BLACK = Image.new("1", SIZE)


@pytest.fixture
def bus(monkeypatch):
    return FakeBus().install(monkeypatch)


@pytest.fixture
def open_oled():
    opened = []

    def open_one(*args, **kwargs):
        opened.append(Oled(*args, **kwargs))
        return opened[-1]

    yield open_one
    for oled in opened:
        oled.close()


def refusal(*args, **kwargs):
    with pytest.raises(DeviceError) as caught:
        Oled(*args, **kwargs)
    assert caught.value.device == "oled"
    return str(caught.value)


@pytest.mark.parametrize("chip", DRIVERS)
@pytest.mark.parametrize("driver", DRIVERS)
def test_only_the_right_driver_gets_every_pixel_to_the_glass(monkeypatch, open_oled, chip, driver):
    bus = FakeBus(chip).install(monkeypatch)
    open_oled(driver).show(NOISE)
    assert (bus.picture().tobytes() == NOISE.tobytes()) == (driver == chip)


@pytest.mark.parametrize("driver", DRIVERS)
def test_upside_down(monkeypatch, open_oled, driver):
    bus = FakeBus(driver).install(monkeypatch)
    open_oled(driver, upside_down=True).show(NOISE)
    assert bus.picture().tobytes() == NOISE.rotate(180).tobytes()


def test_finds_a_panel_at_the_second_address(bus, open_oled):
    bus.address = 0x3D
    open_oled().show(NOISE)
    assert bus.picture().tobytes() == NOISE.tobytes()
    assert bus.open_handles == 1


def test_a_given_address_is_the_only_one_tried(bus):
    assert refusal(address=0x3D) == "No OLED at 0x3D: check SDA and SCL"


def test_no_panel(bus):
    bus.unplug()
    assert refusal() == "No OLED at 0x3C or 0x3D: check SDA and SCL"


def test_i2c_switched_off(bus):
    assert refusal(port=3) == "No I2C bus 3 for the OLED: enable I2C in raspi-config"


def test_no_permission(bus):
    bus.permitted = False
    assert refusal() == "No permission for the OLED's I2C bus: join the group i2c"


def test_unknown_driver(bus):
    assert refusal("ssd1309") == "No OLED driver called ssd1309: choose ssd1306 or sh1106"


def test_missing_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "luma.oled.device", None)
    assert refusal().startswith("OLED library luma.oled does not load (")


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("next_picture", [NOISE, BLACK], ids=["same picture", "new picture"])
def test_a_pulled_wire_is_noticed_and_a_new_oled_recovers(monkeypatch, open_oled, driver, next_picture):
    bus = FakeBus(driver).install(monkeypatch)
    oled = open_oled(driver)
    oled.show(NOISE)
    bus.unplug()
    with pytest.raises(DeviceError, match=r"^OLED stopped answering \(.*\): check its four wires$"):
        oled.show(next_picture)
    oled.close()
    bus.plug()
    open_oled(driver).show(NOISE)
    assert bus.picture().tobytes() == NOISE.tobytes()
    assert bus.open_handles == 1


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_power_cut_that_no_transfer_noticed_mends_itself(monkeypatch, open_oled, driver):
    bus = FakeBus(driver).install(monkeypatch)
    oled = open_oled(driver)
    oled.set_brightness(Brightness.DIM)
    oled.show(NOISE)
    bus.unplug()
    bus.plug()
    for _ in range(RENEW_EVERY):
        oled.show(NOISE)
    assert (bus.picture().tobytes(), bus.contrast) == (NOISE.tobytes(), 1)


def test_a_wire_pulled_between_command_and_data(bus, open_oled, monkeypatch):
    """luma names an error in a command, but lets one in the data out as a bare OSError."""
    oled = open_oled()
    transfer = bus._transfer

    def then_unplug(*args):
        transfer(*args)
        bus.unplug()

    monkeypatch.setattr(bus, "_transfer", then_unplug)
    with pytest.raises(DeviceError, match="Remote I/O error"):
        oled.show(NOISE)


def test_an_unchanged_picture_is_not_sent_again(bus, open_oled):
    oled = open_oled()
    sent = []
    for picture in (NOISE, NOISE.copy(), BLACK):
        before = bus.data_bytes
        oled.show(picture)
        sent.append(bus.data_bytes - before)
    assert sent == [1024, 0, 1024]


@pytest.mark.parametrize("driver", DRIVERS)
def test_dims_sleeps_and_wakes_as_bright_as_it_began(monkeypatch, open_oled, driver):
    bus = FakeBus(driver).install(monkeypatch)
    oled, full, seen = open_oled(driver), bus.contrast, []
    for brightness in (Brightness.DIM, Brightness.OFF, Brightness.FULL):
        oled.set_brightness(brightness)
        oled.show(NOISE)  # the same picture again must not switch a sleeping panel on
        seen.append((bus.lit, bus.contrast))
    assert seen == [(True, 1), (False, 1), (True, full)]
    assert bus.picture().tobytes() == NOISE.tobytes()


def test_close_blanks_the_panel_and_frees_the_bus(bus):
    oled = Oled()
    oled.show(NOISE)
    oled.close()
    oled.close()
    assert (bus.lit, bus.open_handles) == (False, 0)
    with pytest.raises(DeviceError, match="closed"):
        oled.show(NOISE)


def test_reopening_leaks_neither_devices_nor_handles(bus):
    def devices_alive():
        gc.collect()
        return sum(issubclass(type(each), luma_device) for each in gc.get_objects())

    before = devices_alive()
    for _ in range(3):
        bus.plug()
        Oled().close()
        bus.unplug()
        refusal()
    assert (devices_alive() - before, bus.open_handles) == (0, 0)


def test_a_panel_left_open_is_blanked_at_exit(tmp_path):
    script = """
import atexit, pytest
from boardside.hardware.display import Oled
from tests.support.fake_bus import FakeBus
bus = FakeBus().install(pytest.MonkeyPatch())
atexit.register(lambda: print(bus.lit))
Oled()
print(bus.lit)
"""
    assert run_python(["-c", script], tmp_path).split() == ["True", "False"]


@pytest.mark.parametrize("picture", [Image.new("L", SIZE), Image.new("1", (128, 32))], ids=["mode", "size"])
def test_panel_and_mock_refuse_the_same_pictures(bus, open_oled, picture):
    for display in (open_oled(), MockDisplay()):
        with pytest.raises(ValueError, match="The OLED takes"):
            display.show(picture)


def test_mock_keeps_a_copy_of_the_last_picture():
    display = MockDisplay()
    assert (display.image, display.frames) == (None, 0)
    canvas = NOISE.copy()
    display.show(BLACK)
    display.show(canvas)
    canvas.paste(0, (0, 0, *SIZE))
    assert (display.image.tobytes(), display.frames) == (NOISE.tobytes(), 2)


def test_mock_can_be_unplugged_closed_and_used_again():
    display = MockDisplay()
    display.unplug()
    with pytest.raises(DeviceError, match="OLED"):
        display.show(NOISE)
    display.close()
    display.plug()
    display.show(NOISE)
    assert (display.closed, display.frames) == (True, 1)
