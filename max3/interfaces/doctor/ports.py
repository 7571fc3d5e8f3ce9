"""Where MAX's processes listen, and the ports that its settings name. Only this machine's loopback is contacted."""

import ipaddress
import json
import os
from collections.abc import Iterator
from contextlib import suppress

import psutil

from max3.actors.router.served import Served
from max3.actors.runtime.roles.membership import remembered
from max3.actors.runtime.upkeep.addresses import configured, is_listening, place_of
from max3.config.addresses import is_loopback
from max3.config.home import Home
from max3.config.settings import Settings
from max3.interfaces.doctor.permissions import has_runtime
from max3.interfaces.doctor.signs import Sign, edit, failure, lack, note, ok
from max3.interfaces.processes import resident_process
from max3.interfaces.serving import family


def check(home: Home, settings: Settings) -> Iterator[Sign]:
    listeners = list(_listeners(_ours(home)))
    yield from _exposure(home, listeners)
    if (port := settings.console.port) and port not in {port for _, _, port in listeners} and _is_taken(port):
        yield failure(f"Another program has port {port}, which is console.port.", f"ss -ltnp sport = :{port}")
    yield from _wyoming(home, settings)
    for setting, url in configured(settings.llm).items():
        if not is_loopback(url):
            yield note(f"{setting} is another machine, so it was not tried.", "max3 llm status")
        elif is_listening(*place_of(url)):
            yield ok(f"A server listens at {url}, which is {setting}.")
        else:
            yield failure(f"Nothing listens at {url}, which is {setting}. Start that server.", "max3 llm status")


def _ours(home: Home) -> set[psutil.Process]:
    """The resident with all of its Ray, the model server and the console."""
    found: set[psutil.Process] = set()
    if not has_runtime():
        return found
    if resident := resident_process(home):
        for process in psutil.process_iter():
            with suppress(OSError):
                found |= {process} if os.getsid(process.pid) == resident.pid else set()
    if served := Served.read(home):
        found.update(family.members(served))
    with suppress(OSError, ValueError, psutil.Error):
        console = psutil.Process(json.loads((home.console / "record.json").read_text())[0])
        found |= {console} if str(home.root) in console.cmdline() else set()
    return found


def _listeners(processes: set[psutil.Process]) -> Iterator[tuple[psutil.Process, str, int]]:
    ours = {process.pid: process for process in processes}
    for each in psutil.net_connections("tcp") if ours else ():
        if each.status == psutil.CONN_LISTEN and each.laddr and each.pid in ours:
            yield ours[each.pid], each.laddr.ip, each.laddr.port


def _is_local(host: str) -> bool:
    address = ipaddress.ip_address(host)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _exposure(home: Home, listeners: list[tuple[psutil.Process, str, int]]) -> Iterator[Sign]:
    exposed = [(process, host, port) for process, host, port in listeners if not _is_local(host)]
    if not exposed:
        yield ok(f"MAX listens on {len(listeners)} ports, all on loopback." if listeners else "MAX listens on no port.")
    resident = resident_process(home) if exposed else None
    for process, host, port in exposed:
        found = f"{process.name()} (pid {process.pid}) listens on {host}:{port}, beyond loopback."
        if process == resident and remembered(home):
            yield note(f"{found} The cluster that it has joined must reach it.", "max3 status")
        else:
            yield failure(found, "max3 down && max3 llm stop")


def _is_taken(port: int) -> bool:
    return any(
        each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == port
        for each in psutil.net_connections("tcp")
    )


def _wyoming(home: Home, settings: Settings) -> Iterator[Sign]:
    wyoming = settings.wyoming
    if not is_loopback(f"http://[{wyoming.host}]" if ":" in wyoming.host else f"http://{wyoming.host}"):
        yield note(f"wyoming.host is {wyoming.host}, so `max3 wyoming` is open to the network.", edit(home))
    for each in psutil.net_connections("tcp"):
        if each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == wyoming.port:
            if each.pid and "wyoming" in (words := psutil.Process(each.pid).cmdline()) and "max3" in " ".join(words):
                yield ok(f"`max3 wyoming` listens on {each.laddr.ip}:{wyoming.port}.")
            else:
                taken = f"Another program has port {wyoming.port}, which `max3 wyoming` would use."
                yield lack("port" in wyoming.model_fields_set, taken, f"ss -ltnp sport = :{wyoming.port}")
            return
