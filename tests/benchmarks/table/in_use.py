"""The real server, over HTTP on loopback."""

import http.client
import multiprocessing
import re
import time
from pathlib import Path
from statistics import median
from threading import Thread

from tests.benchmarks.table.fights import moves
from tests.installation import send

POLL = 0.3  # seconds, as app.js has it


def start_to_first_page(app, times=5):
    def once():
        start = time.perf_counter()
        assert app.start().request("/").status == 200
        elapsed = time.perf_counter() - start
        app.stop()
        return elapsed

    return median(once() for _ in range(times))


def play(app, laps, cookie="", pause=0.0):
    """Milliseconds for each timed move."""
    connection, times = http.client.HTTPConnection("127.0.0.1", app.port), []
    for lap in range(laps):
        for name, line in moves(lap):
            time.sleep(pause)
            start = time.perf_counter()
            reply = send(connection, "/c/1/do/", {"line": line}, cookie)
            times += [(time.perf_counter() - start) * 1000] if name else []
            assert reply.status == 200, reply.text
        while 'id="step"' in reply.text:
            reply = send(connection, "/c/1/do/", {"line": "skip"}, cookie)
    return times


def with_followers(app, laps, count):
    """Median milliseconds for a GM's action, alone and with screens following: first a display."""
    app.start("--lan", "--host", "127.0.0.1")
    gm = f"companion_gm={app.address.split('=')[1]}"
    keys = re.findall(r"key=([\w-]+)", app.request("/c/1/players/", cookie=gm).text)
    keys.sort(key=lambda key: key.split("-")[1] != "0")
    alone, followed = [], []
    for _ in range(3):
        alone += play(app, laps, gm, pause=0.1)
        screens = multiprocessing.Process(target=_follow_all, args=(app.port, (keys * 2)[:count]))
        screens.start()
        time.sleep(1)
        followed += play(app, laps, gm, pause=0.1)
        assert screens.is_alive()
        screens.kill()
    app.stop()
    return median(alone), median(followed)


def memory(app, actions):
    """Resident megabytes after each fifth of so many actions. Linux only."""
    app.start()
    status, sizes = Path(f"/proc/{app.server.pid}/status"), []
    for _ in range(5):
        play(app, -(-actions // 5 // len(moves(0))))
        sizes.append(int(re.search(r"VmRSS:\s+(\d+)", status.read_text())[1]) / 1024)
    app.stop()
    return sizes


def _follow_all(port, keys):
    screens = [Thread(target=_follow, args=(port, key), daemon=True) for key in keys]
    for screen in screens:
        screen.start()
        time.sleep(POLL / len(keys))
    while all(screen.is_alive() for screen in screens):
        time.sleep(POLL)


def _follow(port, key):
    hero, version = key.split("-")[1], ""
    page = "/c/1/display/" if hero == "0" else f"/c/1/phone/{hero}/"
    connection = http.client.HTTPConnection("127.0.0.1", port)
    for _ in range(1000):
        reply = send(connection, f"{page}?version={version}", cookie=f"companion_link={key}")
        if reply.status != 204:
            version = re.search(r'data-version="(\w+)"', reply.text)[1]
        time.sleep(POLL)
