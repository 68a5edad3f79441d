"""A real, throwaway PostgreSQL server. Import the fixtures that you use into your module or its conftest.py."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from functools import cache
from glob import glob
from itertools import count
from pathlib import Path

import pytest

from tests.machine import require

PASSWORD = "hush-7f3a"


class Server:
    """It listens on a free port of 127.0.0.1 and on no Unix socket. `durable=False` spares it the disk's syncs."""

    def __init__(self, *, durable=True):
        folders = sorted(glob("/usr/lib/postgresql/*/bin"), key=lambda folder: (len(folder), folder), reverse=True)
        self._bin = Path(require("initdb", os.pathsep.join([*folders, os.environ["PATH"]]))).resolve().parent
        self._durable = durable
        self._process = None
        self._numbers = count(1)
        self.folder = Path(tempfile.mkdtemp(prefix="combatlog-pg-"))  # Only its owner can enter pytest's own folder.
        (self.folder / "password").write_text(PASSWORD)
        self._as = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL won't run as root.
            shutil.chown(self.folder, "nobody")
            shutil.chown(self.folder / "password", "nobody")
            self._as |= {"user": "nobody", "extra_groups": []}
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def __enter__(self):
        options = ["-U", "referee", "--pwfile=password", "-A", "password", "-E", "UTF8", "--no-locale", "--no-sync"]
        try:
            subprocess.run([self._bin / "initdb", "-D", "data", *options], check=True, capture_output=True, **self._as)
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.stop(crash=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        """Start it unless it is running, and wait until it answers."""
        if self._process:
            return
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "on" if self._durable else "off",
            "dynamic_shared_memory_type": "mmap",
        }
        command = [self._bin / "postgres", "-D", "data", *(f"--{key}={value}" for key, value in settings.items())]
        with open(self.folder / "server.log", "ab") as output:
            self._process = subprocess.Popen(command, stdout=output, stderr=output, **self._as)
        ready = [self._bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        deadline = time.monotonic() + 120
        while subprocess.run(ready).returncode:
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"PostgreSQL did not start:\n{(self.folder / 'server.log').read_text()}")
            time.sleep(0.02)

    def stop(self, *, crash=False):
        """`crash` ends it with no checkpoint, so that it must recover from its journal."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()
            self._process = None

    def restart(self, *, crash=False):
        self.stop(crash=crash)
        self.start()

    def url(self, database="postgres"):
        return f"postgresql://referee:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database. Add "?encounter=NAME" for a log."""
        name = f"tables{next(self._numbers)}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)


def connect(url):
    """A connection behind the store's back, to a database or to the one that holds a log."""
    import psycopg

    return psycopg.connect(url.partition("?")[0], autocommit=True)


def sql(url, statement, *parameters):
    with connect(url) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


@cache
def _shared():
    """One for the process. A session fixture would be made again for each module that imports it."""
    server = Server(durable=False).__enter__()
    atexit.register(server.close)
    return server


@pytest.fixture
def postgres():
    """The running server. A test may stop or restart it."""
    _shared().start()
    return _shared()


@pytest.fixture
def database():
    """The URL of an empty database."""
    _shared().start()
    url = _shared().new_database()
    yield url
    _shared().start()  # Files that go before they reach the disk cost little.
    sql(_shared().url(), f"DROP DATABASE IF EXISTS {url.rpartition('/')[2]} WITH (FORCE)")
