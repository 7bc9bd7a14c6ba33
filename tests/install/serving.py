"""A web server of the tests' own on 127.0.0.1, and galleries for it to serve."""

import hashlib
import json
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme

from catalogue.kit import code, files, folder
from crokinole.install.publishing import publish

# Wine compares an address with a certificate's DNS names alone, and the second of these satisfies it.
OWN_NAMES = ("127.0.0.1", "*.0.0.1")
PRESET = 'title = "Short one"\nsummary = "To 30."\ngame = "classic"\n[options]\ntarget = 30\n'


class Server(ThreadingHTTPServer):
    """Serves `pages`, by path: bytes, or a function that is given the request to answer."""

    def __init__(self, authority=None, names=OWN_NAMES):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.asked, self.closing = {}, [], threading.Event()
        self.address = f"{'https' if authority else 'http'}://127.0.0.1:{self.server_port}"
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER) if authority else None
        if authority:
            authority.issue_cert(*names).configure_cert(self._tls)

    def get_request(self):
        connection, client = super().get_request()
        return self._tls.wrap_socket(connection, server_side=True) if self._tls else connection, client

    def put(self, path, page):
        self.pages[path] = page.encode() if isinstance(page, str) else page
        return self.address + path

    def put_folder(self, top, prefix=""):
        for path in filter(lambda path: path.is_file(), top.rglob("*")):
            self.put(f"{prefix}/{path.relative_to(top).as_posix()}", path.read_bytes())
        return f"{self.address}{prefix}/gallery.json"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path)
        with suppress(OSError):  # the client may have given up
            if callable(page):
                page(self)
            elif page is None:
                self.begin(404)
            else:
                self.begin(**{"Content-Length": len(page)})
                self.wfile.write(page)

    def begin(self, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *words):
        pass


@contextmanager
def serving(authority=None, names=OWN_NAMES):
    with Server(authority, names) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def new_authority(path):
    """An authority for https, whose certificate is written to `path`."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(path)
    return authority


def redirect(address):
    return lambda request: request.begin(302, Location=address)


def stall(request):
    """Half of a file, and then nothing."""
    request.begin(**{"Content-Length": 2_000_000})
    request.wfile.write(b"P" * 1_000_000)
    request.server.closing.wait(60)


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def plugin_files(name="mine", version="1.0", author="Ann", ran=None, package=None):
    """A plugin that makes the file `ran` when it is imported."""
    source = code(name=name) + (f"open({str(ran)!r}, 'w').close()\n" if ran else "")
    return files(source, name, version, package, f'authors = [{{name = "{author}"}}]')


def published(where, **things):
    """The folder of a gallery with these things: a plugin's files, or the text of a TOML file."""
    source = where.with_name(f"{where.name}-0")
    for name, thing in things.items():
        folder(source, {f"{name}.toml": thing}) if isinstance(thing, str) else folder(source / name, thing)
    publish(source, where)
    return where


def listing(data=b"", **keys):
    """The JSON of a gallery, written by hand, whose one entry has the download `data`."""
    entry = {"name": "short", "kind": "preset", "version": "1", "download": "a", "sha256": sha256(data)}
    return json.dumps({"format": 1, "entries": [entry | keys]})


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and path.name != ".lock"}
