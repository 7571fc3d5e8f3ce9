"""Look for a text in all that a home keeps: its bytes, its tables, and whatever any of its keys can still decrypt."""

from contextlib import suppress

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from max3.storage.log.keys import KEY, NONCE, SLOT_BYTES
from max3.storage.log.reader import LogReader


def in_files(text, *folders):
    found = []
    for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
        with suppress(FileNotFoundError):  # MAX may be running
            if text.lower().encode() in path.read_bytes().lower():
                found.append(path)
    return found


def in_tables(text, home):
    """Every version of every table, since the engine compresses and keeps what was deleted."""
    import lancedb

    found = []
    for path in home.root.rglob("*.lance"):
        if (path / "_versions").is_dir():
            table = lancedb.connect(path.parent).open_table(path.stem)
            for version in table.list_versions():
                table.checkout(version["version"])
                if text.lower() in str(table.to_arrow().to_pylist()).lower():
                    found.append(path)
    return found


def in_payloads(text, home):
    """Every key is tried on every encrypted event, whatever its slot says."""
    data, found = (home.keys / "slots").read_bytes(), []
    ciphers = list(map(AESGCM, {data[start : start + SLOT_BYTES][KEY] for start in range(0, len(data), SLOT_BYTES)}))
    for row in (row for table in LogReader(home).stored() for row in table.to_pylist() if row["key_slot"] is not None):
        bound = f"{row['id']} {row['type']} {row['owner']}".encode()
        for cipher in ciphers:
            with suppress(InvalidTag):
                if text.lower().encode() in cipher.decrypt(NONCE, row["payload"], bound).lower():
                    found.append(row["seq"])
    return found
