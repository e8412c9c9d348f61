"""The agent in the virtual Pi: it works the devices as the host asks, and passes on what they give.

Each message is a line of JSON on a virtio port. Those to the host carry the guest's monotonic clock.
"""

import base64
import json
import os
import socket
import struct
import subprocess
import threading
import time
import traceback

from .button import Button
from .microphone import peaks
from .webcam import Webcam

PORT = "/dev/virtio-ports/agent"
TICK_S = 0.25

while not os.path.exists(PORT):
    time.sleep(0.1)
port, sending = os.open(PORT, os.O_RDWR), threading.Lock()


def send(**message):
    line = json.dumps(message | {"at": time.monotonic()}).encode() + b"\n"
    with sending:
        while line:
            line = line[os.write(port, line) :]


def tick():
    while True:
        send()
        time.sleep(TICK_S)


def pass_on_oled():
    with open("/dev/oled-wire", "rb") as wire:
        while True:
            send(oled=wire.read(*struct.unpack("<H", wire.read(2))).hex())


def pass_on_sound():
    for peak in peaks():
        send(peak=peak)


def in_background(job):
    def guarded():
        try:
            job()
        except Exception:
            send(fault=traceback.format_exc())

    threading.Thread(target=guarded, daemon=True).start()


def shell(command):
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode, done.stdout


def ready():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])


def serve():
    button, webcam = Button(), Webcam()
    orders = {
        "shell": shell,
        "ready": ready,
        "contact": button.contact,
        "show": lambda jpeg, width, height: webcam.show(base64.b64decode(jpeg), width, height),
    }
    for job in (tick, pass_on_oled, pass_on_sound, webcam.stream):
        in_background(job)
    with open(port, "rb", closefd=False) as lines:
        for line in lines:
            name, *arguments = json.loads(line)
            send(reply=orders[name](*arguments))


try:
    serve()
except Exception:
    send(fault=traceback.format_exc())
    raise
