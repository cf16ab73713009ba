"""`companion`: serving the app."""

import errno
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from companion import limits
from companion.cli import network
from companion.cli.data import open_data
from companion.errors import Refused
from companion.store import backups, disk_errors, locks, receipts
from companion.web import keys


def serve(arguments: Namespace) -> None:
    if arguments.host and not arguments.lan:
        raise Refused("--host says where --lan listens, so it needs --lan.")
    host = (arguments.host or network.EVERYWHERE) if arguments.lan else network.LOOPBACK
    listener = _listen(host, arguments.port)
    _get_data_ready()
    with locks.held(locks.SERVING):
        _run(listener, host, arguments)


def _run(listener: socket.socket, host: str, arguments: Namespace) -> None:
    port = listener.getsockname()[1]
    address = network.origin(network.LOOPBACK if host in network.WILDCARDS else host, port) + "/"
    if arguments.lan:
        network.open_to_lan(host, port)
        address += f"?key={keys.gm_key()}"
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        connection_limit=300,
        # The views refuse more kindly below this.
        max_request_body_size=max(limits.ARCHIVE_BYTES, backups.UPLOAD_BYTES) + limits.UPLOAD_BYTES,
    )
    print(f"Companion is at {address}")
    if arguments.lan:
        print(f"That link makes its holder the GM. Players reach {settings.LAN_ORIGIN}/")
    print(f"Your data is in {settings.DATA_DIR}. Ctrl-C stops it.", flush=True)
    if not arguments.no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        import_module("companion.web.views.home")  # while the browser is opening
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise Refused(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    in_use = Refused(
        f"Port {port} is in use. If Companion is already running, it is at "
        f"{network.origin(network.LOOPBACK, port)}/; otherwise pick another with --port."
    )
    if port and network.is_answering(host, port):
        raise in_use
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise in_use from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
        raise Refused(f"Cannot listen on {host}, port {port}: {reason}.") from None


def _get_data_ready() -> None:
    if not open_data():
        return
    try:
        backups.make("start")
        receipts.forget_old()
    except Exception as error:  # a full disk must not lock the GM out of the campaign
        logging.getLogger(__name__).exception("No backup was made at start")
        print(f"No backup was made. {disk_errors.explain(error) or error}", file=sys.stderr)
