"""The screen that lets a phone in: a QR code, and the same address and code to type."""

import segno

from boardside.firmware.screens.canvas import HEIGHT, MEDIUM, SMALL, TINY, WIDTH, Screen

MODULE_PX = 2


def pairing_screen(address: str, port: int, code: str) -> Screen:
    """The QR code on the left, and the address and the code on the right."""
    # In capitals, the longest address fits the 25 modules of a version 2 code.
    symbol = segno.make_qr(f"HTTP://{address}:{port}/P/{code}", error="l", version=2, boost_error=True)
    screen, margin = Screen(), (HEIGHT - MODULE_PX * len(symbol.matrix)) // 2
    screen.draw.rectangle((0, 0, HEIGHT - 1, HEIGHT - 1), fill=1)
    for row, modules in enumerate(symbol.matrix):
        for column, dark in enumerate(modules):
            x, y = margin + column * MODULE_PX, margin + row * MODULE_PX
            screen.draw.rectangle((x, y, x + MODULE_PX - 1, y + MODULE_PX - 1), fill=1 - dark)
    left, width, parts = HEIGHT + 2, WIDTH - HEIGHT - 2, address.split(".")
    lines = f"{'.'.join(parts[:2])}.\n{'.'.join(parts[2:])}\n:{port}"
    screen.text(lines, (left, 0, width, 36), SMALL if port < 10_000 else TINY)
    screen.draw.line((left + 4, 40, WIDTH - 5, 40), fill=1)
    screen.text(f"{code[:3]} {code[3:]}", (left, 43, width, 21), MEDIUM)
    return screen
