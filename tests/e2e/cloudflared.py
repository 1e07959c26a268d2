"""Stands in for cloudflared, with the lines that its source writes.

It carries each connection from a Unix socket, which the test's TLS proxy calls, to `--url`. The
folder in STAND_IN has those sockets, a record of each run, and perhaps a file that names a fault.
"""

import asyncio
import contextlib
import json
import os
import signal
import sys
from pathlib import Path
from urllib.parse import urlparse

FOLDER = Path(os.environ["STAND_IN"])
FAULTS = {
    "offline": 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF',
    "too many": 'ERR Error unmarshaling QuickTunnel response: status_code="429 Too Many Requests"'
    "\nfailed to unmarshal quick Tunnel: invalid character 'e' looking for beginning of value",
}


def log(line: str) -> None:
    print("2026-01-01T00:00:00Z", line, file=sys.stderr, flush=True)


async def pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.closing(writer), contextlib.suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()


async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    origin = urlparse(sys.argv[sys.argv.index("--url") + 1])
    answers, requests = await asyncio.open_connection(origin.hostname, origin.port)
    await asyncio.gather(pump(reader, requests), pump(answers, writer))


async def main() -> None:
    # The real one takes up to 30 s to obey these.
    for number in [signal.SIGINT, signal.SIGTERM]:
        signal.signal(number, signal.SIG_IGN)
    name = f"tunnel-{len(list(FOLDER.glob('*.run'))) + 1}"
    settings = [key for key in os.environ if key.startswith("TUNNEL_")]
    run = {"pid": os.getpid(), "arguments": sys.argv[1:], "settings": settings}
    (FOLDER / f"{name}.run").write_text(json.dumps(run))
    log("INF These tunnels are subject to terms (https://www.cloudflare.com/website-terms/)")
    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if (FOLDER / "fault").exists():
        sys.exit(FAULTS[(FOLDER / "fault").read_text()])
    log(f"INF |  https://{name}.trycloudflare.com  |")
    await asyncio.sleep(1)
    log("INF Registered tunnel connection connIndex=0 location=here protocol=http2")
    # As its name is not in DNS at once.
    await asyncio.sleep(3)
    server = await asyncio.start_unix_server(carry, FOLDER / f"{name}.trycloudflare.com")
    await server.serve_forever()


asyncio.run(main())
