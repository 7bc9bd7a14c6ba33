"""What a program or library for macOS or Windows asks of its system, read from its headers."""

import struct

_MACH_O, _UNIVERSAL, _INTEL = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", 0x01000007
_LOADS = (0xC, 0x80000018, 0x8000001F)
_VERSION_OFFSETS = {0x24: 8, 0x32: 12}  # in LC_VERSION_MIN_MACOSX, and in the newer LC_BUILD_VERSION
_X64 = 0x8664


def mac_libraries(binary):
    """The libraries that a Mach-O file's part for Intel asks for."""
    for kind, command in _load_commands(binary):
        if kind in _LOADS:
            yield _text_at(command, *struct.unpack_from("<I", command, 8))


def oldest_macos(binary):
    """The oldest version of macOS that a Mach-O file's part for Intel was built for, as (10, 15)."""
    for kind, command in _load_commands(binary):
        if kind in _VERSION_OFFSETS:
            _, minor, major = struct.unpack_from("<BBH", command, _VERSION_OFFSETS[kind])
            return major, minor
    return 10, 5  # later tools write the version down


def _load_commands(binary):
    if binary.startswith(_UNIVERSAL):
        parts = (struct.unpack_from(">5I", binary, 8 + 20 * at) for at in range(binary[7]))
        binary = next(binary[start:] for kind, _, start, _, _ in parts if kind == _INTEL)
    magic, kind, _, _, count = struct.unpack_from("<4s4I", binary)
    assert (magic, kind) == (_MACH_O, _INTEL)
    at = 32
    for _ in range(count):
        kind, size = struct.unpack_from("<2I", binary, at)
        yield kind, binary[at : at + size]
        at += size


def windows_libraries(binary):
    """The libraries that a PE file for x64 asks for."""
    (header,) = struct.unpack_from("<I", binary, 0x3C)
    machine, count, optional_size = struct.unpack_from("<HH12xH", binary, header + 4)
    assert machine == _X64
    table = header + 24 + optional_size
    sections = [struct.unpack_from("<12x3I", binary, table + 40 * index) for index in range(count)]

    def offset(address):
        return next(at + address - start for start, size, at in sections if start <= address < start + size)

    (imports,) = struct.unpack_from("<I", binary, header + 144)
    while imports and (name := struct.unpack_from("<12xI", binary, offset(imports))[0]):
        yield _text_at(binary, offset(name))
        imports += 20


def _text_at(data, at):
    return data[at : data.index(b"\0", at)].decode()
