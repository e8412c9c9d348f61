"""A phone's camera app, as a server of MJPEG on the loopback interface."""

import base64
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

LOGIN = "sesame:sesame@sesame/sesame%sesame ñ+#?:"


def grey(level, size=(64, 48)):
    return np.full((size[1], size[0], 3), level, np.uint8)


class CameraApp(ThreadingHTTPServer):
    """Sends its picture at /video, again and again. `mode` may be set to "stall" or "hang up"."""

    def __init__(self, login=LOGIN):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.login, self.mode, self.paths = login, "send", []
        self.host = f"127.0.0.1:{self.server_port}"
        self.period_s, self.stopped, self.sent = 0.005, threading.Event(), threading.Event()
        self.show(grey(100))
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def show(self, frame):
        self.jpeg = cv2.imencode(".jpg", frame)[1].tobytes()

    def wait_for_frames(self, count):
        for _ in range(count):
            self.sent.clear()
            assert self.sent.wait(60)

    def server_close(self):
        self.stopped.set()
        self.shutdown()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        app = self.server
        app.paths.append(self.path)
        if (
            app.login
            and self.headers["Authorization"] != f"Basic {base64.b64encode(app.login.encode()).decode()}"
        ):
            self._begin(401, "WWW-Authenticate", 'Basic realm="camera"')
        elif self.path == "/":
            self._begin(200, "Content-Type", "text/html")
            self.wfile.write(b"<html>The app's own page</html>")
        elif not self.path.startswith("/video"):
            self.send_error(404)
        else:
            with suppress(ConnectionError):
                self._stream(app)

    def _begin(self, status, *header):
        self.send_response(status)
        self.send_header(*header)
        self.end_headers()

    def _stream(self, app):
        self._begin(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
        while app.mode != "hang up" and not app.stopped.wait(app.period_s):
            if app.mode == "send":
                jpeg = app.jpeg
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                app.sent.set()

    def log_message(self, *arguments):
        pass
