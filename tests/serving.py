"""A real `combatlog serve`, in a process of its own.

with serving(log) as table:
    table.link("ana")                     # for a browser
    table.post("commands", {"line": "end"}, viewer="gm")
    table.stop(); table.start()           # the same port and tokens
"""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryFile

import httpx

PATIENCE = 60  # Generous, since it only matters on a failure or a very busy machine.


class Remote:
    """A table's url and tokens, and plain requests to it."""

    def __init__(self, url, tokens, http):
        self.url, self.tokens, self.http = url, tokens, http

    def link(self, viewer="gm"):
        return f"{self.url}#token={self.tokens[viewer]}"

    def headers(self, viewer="gm"):
        return {"Authorization": f"Bearer {self.tokens[viewer]}"}

    def request(self, method, path, viewer="gm", headers=None, **options):
        return self.http.request(method, self.url + path, headers=self.headers(viewer) | (headers or {}), **options)

    def get(self, path, viewer="gm", **options):
        return self.request("GET", path, viewer, **options)

    def post(self, path, body, viewer="gm", id=None):
        return self.request("POST", path, viewer, {"Idempotency-Key": id} if id else None, json=body)

    def do(self, line, viewer="gm"):
        response = self.post("commands", {"line": line} if isinstance(line, str) else line, viewer)
        assert response.status_code == 200, response.text
        return response.json()

    @contextmanager
    def feed(self, viewer="gm", after=0, headers=None):
        """An iterator of messages, which ends when the server ends the feed."""
        headers = self.headers(viewer) | (headers or {})
        with self.http.stream("GET", f"{self.url}feed?after={after}", headers=headers) as response:
            assert response.status_code == 200, response.read()
            yield (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


class Served(Remote):
    def __init__(self, log, options, http, errors):
        self.log, self.options, self.http, self.port = log, options, http, 0
        self._errors = errors

    def start(self):
        arguments = ["serve", str(self.log), "--port", str(self.port), "--json", *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "combatlog", *arguments], stdout=subprocess.PIPE, stderr=self._errors, text=True
        )
        line = self.process.stdout.readline()
        assert line, self.errors()
        self.announced = json.loads(line)
        self.url, self.tokens = self.announced["url"], self.announced["tokens"]
        self.port = httpx.URL(self.url).port

    def stop(self, how=signal.SIGINT):
        """Its exit status."""
        with self.process:
            self.process.send_signal(how)
            try:
                return self.process.wait(PATIENCE)
            finally:
                self.process.kill()

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def table(self, name):
        """One encounter of a folder or a database."""
        found = self.get(f"encounters/{name}", "operator").json()
        return Remote(found["url"], found["tokens"], self.http)


def connection():
    return httpx.Client(timeout=PATIENCE, trust_env=False, verify=False)  # Loading certificates is slow.


@contextmanager
def serving(log, *options):
    with connection() as http, TemporaryFile("a+") as errors:
        served = Served(log, options, http, errors)
        try:
            served.start()
            yield served
        finally:
            served.stop(signal.SIGKILL)
        assert "Traceback" not in served.errors(), served.errors()
