"""What both programs share: bad input ends in one line on standard error."""

import errno
import os
from typing import Any

import click

from foreword.errors import ForewordError


class Failure(click.ClickException):
    exit_code = 2  # 1 is left for "ran well and found something", as in `redact --check`


class Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Our matrices are small. A pool of threads would cost start-up time and steady latency.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        try:
            return super().invoke(ctx)
        except ForewordError as error:
            raise Failure(str(error)) from error
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly when the reader has gone
            where = f"{error.filename}: " if error.filename else ""
            raise Failure(f"{where}{error.strerror or error}") from error
