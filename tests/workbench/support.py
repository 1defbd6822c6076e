"""A running workbench, and a small paper to open in it."""

import json
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from tests import pdfs
from tests.backed_papers import FILLING, QUOTES
from tests.support import COMMAND

ORCHIDS = "Marsh orchids open early on grazed plots [@ash]."
VOLES = "Voles avoid a short sward [@birch]."
SEDGES = "Sedges spread where fens are mown late [@cedar]."


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Bench:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:"), process.stderr.read()
        parts = urlsplit(self.address)
        self.port, self.secret = parts.port, parts.query.removeprefix("secret=")

    def request(self, method, path, headers=(), body=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, dict(headers))
            reply = connection.getresponse()
            return Reply(
                reply.status, {name.lower(): text for name, text in reply.getheaders()}, reply.read()
            )
        finally:
            connection.close()

    def post(self, call, /, headers=(), **fields):
        """As the page does. A header that is None is left out."""
        usual = {"Content-Type": "application/json", "X-Workbench-Secret": self.secret}
        sent = {name: text for name, text in (usual | dict(headers)).items() if text is not None}
        return self.request("POST", f"/api/{call}", sent, json.dumps(fields))

    def ask(self, call, /, **fields):
        reply = self.post(call, **fields)
        assert reply.status == 200, reply.body
        return reply.json

    def refusal(self, call, /, **fields):
        reply = self.post(call, **fields)
        assert reply.status in (400, 409), reply.body
        return reply.json["error"]

    def task(self, key):
        return self.ask(
            "task", id=next(one["id"] for one in self.ask("overview")["tasks"] if one["key"] == key)
        )


@contextmanager
def workbench(*arguments):
    """Runs the command in the current folder."""
    command = [*COMMAND, "open", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Bench(process)
        finally:
            process.terminate()


def article(key, heading=""):
    """A PDF that has the key's quote on its second page."""
    return pdfs.document(
        [pdfs.column(f"{heading}\n{FILLING * 3}"), pdfs.column(f"{FILLING}{QUOTES[key]} {FILLING}")]
    )


def named(task):
    return {"id": task["id"], "stamp": task["stamp"]}


def recording(task, **answers):
    """The request that records the task's first suggestion."""
    offer = task["offers"][0]
    taken = {"quote": offer["text"], "page": offer["page"], "section": offer["section"]}
    usual = {"relation": "supports", "why": "It says so."}
    return {**named(task), "by": "Ada", "moreSentences": 0, "answers": taken | usual | answers}
