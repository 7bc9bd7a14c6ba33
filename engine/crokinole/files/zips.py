"""This module writes a zip whose bytes do not depend on when or by whom it was made."""

import zipfile
from collections.abc import Mapping
from io import BytesIO


def zip_of(members: Mapping[str, bytes], compressed: bool = False) -> bytes:
    """Return a zip of these files. If it is `compressed`, its bytes may differ from system to system."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(members.items()):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16  # a plain file, as on Unix
            archive.writestr(member, data, zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED)
    return packed.getvalue()
