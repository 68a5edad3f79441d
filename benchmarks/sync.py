"""From a commit to every client, on loopback: one server, a durable SQLite log, a game master and four players.

The clock starts as the command is sent, so it includes the decision and the sync to disk.
"""

import asyncio
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import harness
import load
from fights import barrage

import combatlog
from combatlog.server.network import allow_many_connections
from tests.serving import Served, serving

TARGETS = {200: 50, 1000: 250}


async def measure(table: Served, clients: int, commands: int) -> None:
    delays: list[float] = []
    arrived = asyncio.Event()
    sent = 0.0

    def heard(n: int) -> None:
        delays.append((perf_counter() - sent) * 1000)
        if len(delays) % clients == 0:
            arrived.set()

    cursors = {viewer: int(table.get("state", viewer).headers["X-Cursor"]) for viewer in table.tokens}
    feeds = [
        await load.listener(table.url, table.tokens[viewer], cursors[viewer], heard)
        for viewer in islice(cycle(table.tokens), clients)
    ]
    gm = await load.sender(table.port)
    cpu = load.cpu_seconds(table.process.pid)
    for n, command in enumerate(islice(barrage(), commands)):
        await asyncio.sleep(0.01)
        arrived.clear()
        sent = perf_counter()
        await gm.post(table.url + "commands", table.tokens["gm"], command, f"{clients}-{n}")
        await asyncio.wait_for(arrived.wait(), 60)
    cpu = load.cpu_seconds(table.process.pid) - cpu
    if len(delays) != clients * commands or not all(feed.in_order for feed in feeds):
        raise SystemExit("a message was lost, repeated or out of order")
    harness.heading(f"{clients:,} clients, {commands} attacks, each message delivered once")
    harness.show("command sent to client, median, ms", [median(delays)], ".1f")
    harness.show("command sent to client, p99, ms", [quantiles(delays, n=100)[-1]], ".1f", most=TARGETS[clients])
    harness.show("server CPU for each attack, ms", [1000 * cpu / commands], ".1f")
    harness.show("server memory, MB", [load.megabytes(table.process.pid)], ".0f")
    for transport in (gm.writer, *(feed.transport for feed in feeds)):
        transport.close()


def main() -> None:
    commands = 8 if harness.is_quick(__doc__) else 200
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "sync.db")
        combatlog.create(log, load.with_players()).close()
        with serving(log) as table:
            with table.feed("ana") as feed:
                for command in islice(barrage(), 4):  # The rules load on first use.
                    table.do(command)
                    next(feed)
            for clients in TARGETS:
                asyncio.run(measure(table, clients, commands))


if __name__ == "__main__":
    main()
