"""A camera on the network, such as a phone with a camera app.

The stream is read in a process of its own. FFmpeg and OpenCV print addresses, passwords included, straight to
the standard streams, and only another process can be given other ones. It can also be killed in a call that
no time-out covers, such as a name look-up.
"""

from boardside.hardware.camera import Frame
from boardside.hardware.camera_child import FREE_MEMORY, CameraChild
from boardside.hardware.stream_address import StreamAddress

LOAD_TIMEOUT_S = 30.0
OPEN_TIMEOUT_S = 10.0
READ_TIMEOUT_S = 3.0
ENVIRONMENT = {"PYTHONUNBUFFERED": "1"}
"""It unbuffers C's output too, so that the worker can read FFmpeg's log at once."""

CHECK_APP = "check that the camera app is running, and on this network"
NO_ANSWER = "Stream {} does not answer: " + CHECK_APP
LOST = "Stream {} is lost: " + CHECK_APP
UNKNOWN_HOST = "Stream {} has an unknown host: use the numbers that the camera app shows"
REFUSED = "Stream {} refuses the login: check the user name and the password in its address"
UNTRUSTED = "Stream {} has a certificate that is not trusted: use the app's http or rtsp address"
NOT_FOUND = "Stream {} has no such path: check the end of its address, which is often /video"
NO_VIDEO = "Stream {} gives no video: use the video's own address, which often ends in /video"
LAGGING = "Stream {} has fallen behind: lower the app's frame rate or picture size, or choose MJPEG"
RESIZED = "Stream {} has changed its picture size: lock the app's orientation"


class StreamCamera:
    """A network stream as a camera. `capture` gives its next frame, and unwanted frames are dropped.

    Raises:
        DeviceError: If it does not open, or sends no picture. After a failure, make a new one.
    """

    def __init__(self, address: StreamAddress) -> None:
        self._address = address
        crashed = f"Camera process ended: {FREE_MEMORY}"
        self._worker = CameraChild("boardside.hardware.stream_worker", ENVIRONMENT, crashed)
        try:
            self._worker.ask(["load"], LOAD_TIMEOUT_S, f"Camera process cannot start: {FREE_MEMORY}")
            # The address is not among the process's arguments, which every user can read.
            request = ["open", str(address), address.url, OPEN_TIMEOUT_S, READ_TIMEOUT_S]
            self._worker.ask(request, OPEN_TIMEOUT_S, NO_ANSWER.format(address))
        except BaseException:
            self.close()
            raise

    def capture(self) -> Frame:
        return self._worker.capture(READ_TIMEOUT_S, LOST.format(self._address))

    def rest(self, resting: bool) -> None:
        """The sender keeps its rate."""

    def close(self) -> None:
        self._worker.close()
