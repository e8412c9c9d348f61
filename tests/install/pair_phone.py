"""Pairs a phone with an installed `boardside play`. Usage: pair_phone.py BOARDSIDE"""

import asyncio
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import aiohttp


@contextmanager
def playing(folder, oled):
    devices = ["--camera", "mock", "--display", oled, "--button", "mock"]
    command = [sys.argv[1], "play", *devices, "--page", "home", "--port", "0", "--state", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child.stdout.readline().split()[-1]
        finally:
            child.terminate()


async def ask_for_code(http):
    """As the family does, from the menu. With `--display web`, this computer may see the screen."""
    has_asked = False
    async with http.ws_connect("/live") as page:
        async for message in page:
            match message.json():
                case {"scene": {"moment": moment}} if not has_asked:
                    has_asked = True
                    await page.send_json({"do": "choose", "item": "pair", "moment": moment})
                case {"screen": {"words": words}} if code := re.search(r"\d{3} \d{3}$", words):
                    return code[0].replace(" ", "")
    raise AssertionError("no code was shown")


async def pair(folder):
    phone = aiohttp.CookieJar(unsafe=True)
    with playing(folder, "web") as address:
        async with aiohttp.ClientSession(address, cookie_jar=phone) as http:
            answer = await http.post("/pair", data={"code": await ask_for_code(http)}, allow_redirects=False)
            assert answer.status == 303, await answer.text()
    with playing(folder, "mock") as address:
        for jar, expected in ((aiohttp.DummyCookieJar(), 'name="code"'), (phone, "/static/main.js")):
            async with aiohttp.ClientSession(address, cookie_jar=jar) as http, http.get("/") as answer:
                assert answer.status == 200
                assert expected in await answer.text()


with tempfile.TemporaryDirectory() as state:
    asyncio.run(asyncio.wait_for(pair(state), 120))
