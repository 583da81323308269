"""On the path of the processes under test. It sends one `kill -9` right after a chosen SQL statement.

Each file in FACTDESK_TEST_TRAPS holds a pattern. One named `always` stays, and any other goes when it is sprung.
"""

import os
import re
import signal
from contextlib import suppress
from pathlib import Path

from django.db.backends.signals import connection_created


def spring(execute, sql, parameters, many, context):
    result = execute(sql, parameters, many, context)
    for trap in Path(os.environ["FACTDESK_TEST_TRAPS"]).iterdir() if not sql.startswith("SELECT") else ():
        with suppress(FileNotFoundError):
            if re.search(trap.read_text(), " ".join(map(str, [sql, *(() if many else parameters or ())]))):
                if trap.name != "always":
                    trap.unlink()
                os.kill(0 if trap.name == "group" else os.getpid(), signal.SIGKILL)
    return result


def watch(connection, **_):
    if spring not in connection.execute_wrappers:
        connection.execute_wrappers.append(spring)


connection_created.connect(watch)
