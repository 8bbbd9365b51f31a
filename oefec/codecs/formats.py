"""Which format a curve file has: by its content for reading, and by its suffix for writing."""

import json
import re
from pathlib import Path

from oefec.codecs.document import FormatError, parse_document
from oefec.codecs.json_reader import read_json
from oefec.codecs.parameters import CurveFile

_MAX_BYTES = 2**26
_DER_TAGS = b"\x06", b"\x30"  # an object identifier, a sequence
_ARMOUR = re.compile(r"^[^\S\n]*-----(BEGIN|END) ", re.MULTILINE)  # no line of JSON starts so
_REMEDIES = {
    "sage sobj py ipynb": "; E.to_sage() gives a program's text",
    "gp": "; E.to_gp() gives a program's text",
    "pickle pkl": "; curves can be given to pickle.dump",
    "key pub crt cer cert csr p7b p8 pk8 p12 pfx jks jwk asn1 ber asc gpg": "",
    "csv tsv xls xlsx ods parquet npy npz mat h5 hdf5 db sqlite": "",
    "yaml yml toml ini xml jsonl ndjson cbor msgpack bson": "",
    "html htm md rst tex pdf doc docx rtf png jpg jpeg svg": "",
    "c h cpp rs go java js jl m mag magma mpl nb wl g gap sh": "",
    "gz bz2 xz zst zip tar tgz 7z": "",
}
_OTHER_FORMATS = {s: remedy for suffixes, remedy in _REMEDIES.items() for s in suffixes.split()}


def format_to_write(path: Path) -> str:
    """One of "pem", "der" and "json", which is also for a suffix that promises nothing."""
    suffix = path.name.lower().rpartition(".")[2] if "." in path.name else ""
    if suffix in _OTHER_FORMATS:
        raise ValueError(
            f"cannot write {path}: .{suffix} promises a format that curves are not saved in; "
            f"use .json, .pem or .der{_OTHER_FORMATS[suffix]}"
        )
    return suffix if suffix in ("pem", "der") else "json"


def read_file(path: Path) -> CurveFile:
    """Text may be UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise type(error)(f"cannot read {path}: {error.strerror}") from error
    if len(data) > _MAX_BYTES:
        raise FormatError(f"{path}: a curve file is limited to {_MAX_BYTES >> 20} MB")
    if not data:
        raise FormatError(f"{path}: the file is empty")
    text = data.decode(json.detect_encoding(data), "replace").replace("\r\n", "\n")
    is_pem = _ARMOUR.search(text := text.replace("\r", "\n"))
    is_der = data.startswith(_DER_TAGS) and not is_pem
    # A damaged key must not reach the JSON reader, whose errors quote the text.
    may_be_key = path.suffix.lower() in (".pem", ".der", ".key")
    if text.lstrip().startswith(("{", "[")):
        may_be_key = False
    if not (is_pem or is_der or may_be_key):
        return read_json(parse_document(data, str(path)))
    from oefec.codecs.x962 import read_der, read_pem

    if is_der or (path.suffix.lower() == ".der" and not is_pem):
        return read_der(data, str(path))
    return read_pem(text, str(path))
