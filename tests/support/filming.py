"""Video files, written with OpenCV alone."""

import struct

import cv2


def write_film(path, frames, fps=10, codec="mp4v"):
    height, width = frames[0].shape[:2]
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), fps, (width, height))
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def mark_as_turned(path, degrees):
    """As a phone does: the frames stay as they are, and the MP4's matrix says to turn them clockwise."""
    cos, sin = {90: (0, 1), 180: (-1, 0), 270: (0, -1)}[degrees]
    data = bytearray(path.read_bytes())
    matrix = data.rindex(b"tkhd") + 44
    struct.pack_into(">5i", data, matrix, *(n << 16 for n in (cos, sin, 0, -sin, cos)))
    path.write_bytes(data)
