"""Zip files, opened in memory and within limits. Nothing is written to disk, and no archive inside is opened."""

import io
import lzma
import zipfile
import zlib

from extraction.readers import limits
from ontology.errors import Refusal

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)
_DAMAGED = (
    "The file is damaged or truncated: it starts as a zip, Word or Excel file, but is not whole. Export it again."
)


class Archive:
    def __init__(self, data: bytes) -> None:
        self.data = data
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise Refusal(_DAMAGED) from error
        members = self._zip.infolist()
        if len(members) > limits.MAX_MEMBERS or sum(each.file_size for each in members) > limits.MAX_EXPANDED:
            most = f"{limits.MAX_EXPANDED >> 20} MB or {limits.MAX_MEMBERS:,} files"
            raise Refusal(f"The file unpacks to more than {most}. Export less at a time.")
        if any(each.flag_bits & 1 for each in members):
            raise Refusal("The archive is encrypted. Unpack it, and upload the files.")
        # Other methods inflate without bound before the stated size can be checked.
        if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
            raise Refusal("The archive uses an unusual compression. Unpack it, and upload the files.")
        named = (each.filename for each in members if not each.is_dir())
        self.names = [name for name in named if not name.startswith("__MACOSX/") and not name.endswith(".DS_Store")]

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(name) as member:
                return b"".join(iter(lambda: member.read(1 << 22), b""))
        except _DAMAGE as error:
            raise Refusal(_DAMAGED) from error
