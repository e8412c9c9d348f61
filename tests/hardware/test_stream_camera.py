"""A stream as a camera, against a camera app on the loopback interface."""

import itertools
from contextlib import closing, suppress
from types import SimpleNamespace

import cv2
import pytest

from boardside.hardware import stream_camera, stream_worker
from boardside.hardware.errors import DeviceError
from boardside.hardware.stream_address import StreamAddress, hide_addresses
from boardside.hardware.stream_camera import StreamCamera
from tests.support.streaming import LOGIN, grey


@pytest.mark.parametrize(
    ("typed", "url", "shown"),
    [
        ("HTTP://phone:8080", "http://phone:8080", "http://phone:8080"),
        ("rtsp://me:pw@[fd00::2]:554/pw=1", "rtsp://me:pw@[fd00::2]:554/pw=1", "rtsp://[fd00::2]:554"),
        ("https://phone/my video?key=k", "https://phone/my%20video?key=k", "https://phone"),
        ("http://me:a@b:c d@phone/v", "http://me:a%40b%3Ac%20d@phone/v", "http://phone"),
        ("http://me:5%ñ%40@phone/v", "http://me:5%25%C3%B1%40@phone/v", "http://phone"),
        ("http://me:a@b/c@phone/v", "http://me:a%40b%2Fc@phone/v", "http://***"),
        ("http://me:123/c@phone/v", "http://me:123%2Fc@phone/v", "http://***"),
        ("http://me:a?b=c#d@phone", "http://me:a%3Fb%3Dc%23d@phone", "http://***"),
        ("http://phone/v?key=a@b.org", "http://phone/v?key=a@b.org", "http://***"),
    ],
)
def test_an_address_is_escaped_for_use_and_cut_down_for_showing(typed, url, shown):
    address = StreamAddress(typed)
    assert (address.url, str(address), repr(address)) == (url, shown, shown)


@pytest.mark.parametrize(
    "typed", ["ftp://phone", "http://", "http://me:pw", "http://phone:70000", "me:pw@phone"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ValueError, match="not an http"):
        StreamAddress(typed)


@pytest.mark.parametrize(
    "typed", ["htp:/me:a b@phone", "me:a b@phone/v", "me:a:b c:d e@phone", "phone/v?key=a b"]
)
def test_a_mistyped_address_is_hidden_too(typed):
    assert hide_addresses(f"is it so? use {typed}\nnext: line") == "is it so? use ***\nnext: line"


def opened(app, login=LOGIN, path="/video?key=sesame"):
    return closing(StreamCamera(StreamAddress(f"http://{login}@{app.host}{path}")))


def test_frames_that_nobody_asked_for_are_dropped(camera_app):
    with opened(camera_app) as camera:
        first = camera.capture()
        for level in (150, 200):
            camera_app.show(grey(level))
            camera_app.wait_for_frames(50)
        # A few may still be on their way, but a queue would give only older ones.
        assert 200 in [camera.capture().mean() for _ in range(50)]
        assert first.mean() == 100
    assert camera_app.paths[-1] == "/video?key=sesame"


@pytest.mark.parametrize(
    ("login", "path", "cause"),
    [
        ("me:sesame", "/video", "refuses the login"),
        (LOGIN, "/sesame", "has no such path"),
        (LOGIN, "/", "gives no video"),
    ],
)
def test_a_refusal_has_its_cause_and_no_secret(camera_app, capfd, login, path, cause):
    with pytest.raises(DeviceError, match=cause) as caught:
        opened(camera_app, login, path)
    assert "sesame" not in repr((caught.value, caught.value.__cause__))
    assert capfd.readouterr() == ("", "")


def test_a_server_that_says_nothing_is_given_up(camera_app, monkeypatch):
    camera_app.mode = "stall"
    monkeypatch.setattr(stream_camera, "OPEN_TIMEOUT_S", 0.1)
    with pytest.raises(DeviceError, match="does not answer"):
        opened(camera_app)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda app: setattr(app, "mode", "stall"), "is lost"),
        (lambda app: setattr(app, "mode", "hang up"), "is lost"),
        (lambda app: app.show(grey(100, (48, 64))), "changed its picture size"),
    ],
)
def test_a_stream_that_goes_wrong_is_named(camera_app, monkeypatch, mishap, cause):
    with opened(camera_app) as camera:
        camera.capture()
        mishap(camera_app)
        if camera_app.mode == "stall":
            monkeypatch.setattr(stream_camera, "READ_TIMEOUT_S", 0)
        with pytest.raises(DeviceError, match=cause):
            [camera.capture() for _ in range(200)]


@pytest.mark.parametrize(("decoding_s", "frames"), [(0.1, 100), (0.5, 8)])
def test_video_that_is_decoded_too_slowly_is_dropped(monkeypatch, decoding_s, frames):
    sent_ms, now_s = itertools.count(100, 100), itertools.count(0, decoding_s)
    video = SimpleNamespace(
        isOpened=lambda: True,
        grab=lambda: True,
        get=lambda name: next(sent_ms) if name == cv2.CAP_PROP_POS_MSEC else 0,
    )
    monkeypatch.setattr(cv2, "VideoCapture", lambda *arguments: video)
    monkeypatch.setattr(stream_worker, "_redirect_output", lambda file: None)
    monkeypatch.setattr(stream_worker, "time", SimpleNamespace(monotonic=lambda: next(now_s)))
    stream, taken = stream_worker.Stream("rtsp://phone", 1, 1), 0
    with suppress(stream_worker.StreamFailure):
        while taken < 100:
            stream.advance()
            taken += 1
    assert taken == frames
