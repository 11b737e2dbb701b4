"""Listens, says where, and serves until Ctrl-C."""

import os
import secrets
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from threading import Thread

import ifaddr
import segno
import uvicorn

from keeper.campaign.runner import Runner
from keeper.engine.errors import KeeperError
from keeper.web.app import application
from keeper.web.guard import Guard
from keeper.web.player import Player

LOOPBACK = "127.0.0.1"


def serve(runner: Runner, port: int, lan: bool) -> None:
    if runner.workspace.path:
        runner.snapshot()  # a campaign that cannot be opened is refused here, as at the prompt
    addresses = lan_addresses() if lan else []
    with _listening("0.0.0.0" if lan else LOOPBACK, port) as listener:
        key = secrets.token_urlsafe(16)
        announce(addresses, listener.getsockname()[1], key)
        with suppress(KeyboardInterrupt), serving(runner, listener, key, addresses) as thread:
            while thread.is_alive():
                thread.join(0.5)  # Windows would not interrupt an endless wait


@contextmanager
def serving(
    runner: Runner, listener: socket.socket, key: str, addresses: Sequence[str] = ()
) -> Iterator[Thread]:
    port = listener.getsockname()[1]
    player = Player(runner)
    app = Guard(application(player), key, [LOOPBACK, "localhost", *addresses], port)
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    # In the main thread uvicorn would catch SIGTERM, and so would the workers that simulate forks.
    thread = Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        server.should_exit = True
        thread.join()
        player.leave()


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise KeeperError(
            f"Cannot listen on port {port}: {why}. For any free one: keeper web port=0"
        ) from None
    # Connections inherit this. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This computer's own addresses, with the likeliest for a home network first."""
    found = [str(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]
    usable = [a for a in found if not (ip_address(a).is_loopback or ip_address(a).is_link_local)]
    if not usable:
        raise KeeperError("This computer is on no network. Join one, or leave out lan.")
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))


def announce(addresses: Sequence[str], port: int, key: str) -> None:
    first, *others = (f"http://{each}:{port}/?key={key}" for each in addresses or [LOOPBACK])
    print(first)
    if addresses:
        code = segno.make(first, error="l", micro=False)
        try:
            code.terminal(compact=True, border=2)
        except UnicodeEncodeError:
            code.terminal(border=2)
        for other in others:
            print(f"Or: {other}")
        print("The link is not encrypted: others on this network could read it, and then play.")
        print("Scan it with a phone on the same network. Ctrl-C stops.", flush=True)
    else:
        print("Open that in a browser. For a phone: keeper web lan. Ctrl-C stops.", flush=True)
