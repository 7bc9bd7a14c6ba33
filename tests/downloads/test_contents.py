"""What is in each download. The Mac app cannot be run here, so this is all that is known of it."""

import os
import plistlib
import re
import struct
from pathlib import Path

import pytest

_UNWANTED = (
    "fmod|ffmpeg|avcodec|readline|gdbm|tkinter|libtk|tcl8|curses|assimp|pandaegg|pandaode|numpy|pytest"
    "|avif|webp|lcms|_imagingft"
)
_MACH_O, _INTEL, _LOADS = b"\xcf\xfa\xed\xfe", 0x01000007, (0xC, 0x80000018, 0x8000001F)


@pytest.mark.parametrize("system", ["linux", "windows", "macos"])
def test_it_has_every_notice_and_nothing_that_it_should_not(unpack, system):
    top = unpack(system)
    notices = {it.stem.lower(): it.stat().st_size for it in (top / "Licences").iterdir()}
    packages = {it.name.partition("-")[0].lower() for it in top.rglob("*.dist-info")} - {"crokinole"}
    assert {"panda3d", "msgspec", "font_source_sans_pro", "pillow"} <= packages
    assert all(notices[name] > 500 for name in (*packages, "python", "bullet", "openal-soft", "freetype"))
    libraries = [it.name for it in top.rglob("*") if re.search(r"\.(so|dll|pyd|dylib|dist-info)\b", it.name)]
    assert [it for it in libraries if re.search(_UNWANTED, it, re.IGNORECASE)] == []
    foreign = {"linux": r"\.(dll|pyd|dylib)$", "windows": r"\.(so|dylib)\b", "macos": r"\.(dll|pyd)$|linux"}
    assert [it for it in libraries if re.search(foreign[system], it)] == []


@pytest.mark.parametrize("system", ["linux", "windows", "macos"])
def test_it_has_the_notices_of_what_lies_inside_its_parts(unpack, system):
    notices = {path.stem: path.read_text("utf-8") for path in (unpack(system) / "Licences").glob("*.txt")}
    assert "1997 - 2002, Makoto Matsumoto and Takuji Nishimura" in notices["Mersenne-Twister"]
    assert "Redistributions in binary form must reproduce" in notices["Mersenne-Twister"]
    assert "Sebastián Ramírez" in notices["typer"]
    assert "Copyright 2014 Pallets" in notices["typer"]  # Click's
    assert "Perspective Sans, (c) 2000 Daniel Midgley" in notices["About"]
    assert all(name in notices["pillow"].lower() for name in ("secret labs", "libjpeg", "openjpeg", "tiff"))
    assert "Apache License" in notices["OpenSSL-3"]
    assert "Cg 3.1" in notices["About"]
    assert "Cg_2.2" not in notices["About"]
    assert "Cg compiler and runtime binaries are unmodified" in notices["Cg"]


def test_the_mac_app_is_whole(unpack):
    contents = unpack("macos") / "Crokinole.app" / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    program = contents / "MacOS" / about["CFBundleExecutable"]
    assert (about["CFBundlePackageType"], about["CFBundleName"]) == ("APPL", "Crokinole")
    assert about["CFBundleIdentifier"]
    assert os.access(program, os.X_OK)
    assert (contents / "Resources" / f"{about['CFBundleIconFile']}.icns").read_bytes().startswith(b"icns")
    assert (contents / "Resources" / "lib" / "crokinole" / "cli" / "__init__.py").exists()
    binaries = [program, *contents.rglob("*.so"), *contents.rglob("*.dylib")]
    assert {"libpandagl.dylib", "libp3openal_audio.dylib", "panda3d.bullet.so", "libtiff.6.dylib"} <= {
        it.name for it in binaries
    }
    for binary in binaries:
        for needed in loaded_by(binary.read_bytes()):
            found = needed.replace("@loader_path", str(binary.parent))
            found = found.replace("@executable_path", str(program.parent))
            assert needed.startswith(("/usr/lib/", "/System/Library/")) or Path(found).is_file(), (
                binary,
                needed,
            )


def loaded_by(binary):
    """The libraries that a Mach-O file's part for Intel asks for."""
    if binary.startswith(b"\xca\xfe\xba\xbe"):
        parts = (struct.unpack_from(">5I", binary, 8 + 20 * at) for at in range(binary[7]))
        binary = next(binary[start:] for kind, _, start, _, _ in parts if kind == _INTEL)
    magic, kind, _, _, count = struct.unpack_from("<4s4I", binary)
    assert (magic, kind) == (_MACH_O, _INTEL)
    at = 32
    for _ in range(count):
        command, size, name = struct.unpack_from("<3I", binary, at)
        if command in _LOADS:
            yield binary[at + name : at + size].partition(b"\0")[0].decode()
        at += size
