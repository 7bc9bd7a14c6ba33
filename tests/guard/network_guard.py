"""Importing this stops a process from reaching, or looking up, any address but this computer's own.

An attempt raises an error before anything is sent. The game may take that for being offline, so it is also
written in the file that REPORT names, and conftest.py then fails the test.
"""

import os
import socket
import sys
from pathlib import Path

REPORT = "CROKINOLE_TEST_REFUSED"
OWN = (None, "", "127.0.0.1", "::1", "localhost")
# Where the address is among each audit event's arguments.
ADDRESS_AT = {"socket.connect": 1, "socket.sendto": 1, "socket.sendmsg": 1, "socket.getnameinfo": 0}
LOOK_UPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


def check_host(host):
    if host in OWN:
        return
    complaint = f"Tests may reach only 127.0.0.1, and process {os.getpid()} tried {host!r}."
    if report := os.environ.get(REPORT):
        with Path(report).open("a", encoding="utf-8") as file:
            print(complaint, file=file)
    raise PermissionError(complaint)


def check_address(address):
    if isinstance(address, tuple):  # anything else is the path of a Unix socket, or no address
        check_host(address[0])


def audit(event, arguments):
    if event in ADDRESS_AT:
        check_address(arguments[ADDRESS_AT[event]])
    elif event in LOOK_UPS:
        check_host(arguments[0])


def guarded(method):
    """A socket's own methods look a name up before they raise their audit event, so they are wrapped."""

    def checked(self, *arguments):
        check_address(arguments[-1])
        return method(self, *arguments)

    return checked


sys.addaudithook(audit)
for name in ("bind", "connect", "connect_ex", "sendto"):
    setattr(socket.socket, name, guarded(getattr(socket.socket, name)))
