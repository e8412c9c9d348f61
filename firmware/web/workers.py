"""Running slow jobs on a thread, so that they hold up neither the server nor the game."""

import asyncio
import errno
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from aiohttp import web

from boardside.engine.errors import BadInput
from boardside.firmware.language import _

T = TypeVar("T")

MOST_JOBS = 64

log = logging.getLogger("boardside")


class Worker:
    """A thread that runs jobs one at a time, from a bounded queue."""

    def __init__(self, name: str) -> None:
        self._executor, self._job_count = ThreadPoolExecutor(1, name), 0

    async def work(self, job: Callable[[], T]) -> T:
        """Run a job and return its result. A failure becomes an HTTP error whose text can be shown."""
        if self._job_count >= MOST_JOBS:
            raise web.HTTPServiceUnavailable(text=_("Boardside is busy. Try again in a moment."))
        self._job_count += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, job)
        except KeyError:
            raise not_found() from None
        except BadInput as error:
            raise web.HTTPUnprocessableEntity(text=str(error)) from None
        except OSError as error:
            log.warning("The page cannot use a file: %s", error)
            raise web.HTTPUnprocessableEntity(text=_describe_disk_error(error)) from None
        finally:
            self._job_count -= 1

    def stop(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def not_found() -> web.HTTPNotFound:
    return web.HTTPNotFound(text=_("Boardside has nothing at this address."))


def _describe_disk_error(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _("The disk is full. Make some room, and try again.")
    if error.errno in (errno.EEXIST, errno.ENOTDIR) and error.filename:
        return _("A file is in the way of the folder {name}. Move it, and try again.").format(
            name=error.filename
        )
    return _("The disk cannot be used. Run boardside doctor to find out why.")
