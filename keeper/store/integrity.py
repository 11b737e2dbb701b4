"""Whether every byte of a campaign file can be read. It works on any format, and writes nothing."""

import zlib

from keeper.store.database import Connection

_BLANKED = "instr(CAST({} AS BLOB), zeroblob(16))"
# SQLite's own check does not look inside a value that is too long for one page.
_CHECKS = {
    "facts": f"NOT json_valid(coalesce(data, '0')) OR {_BLANKED.format('text')}",
    "records": "NOT json_valid(coalesce(data, '0'))",
    "entries": f"NOT json_valid(coalesce(pause, '0')) OR {_BLANKED.format('line')}",
}


def problems(connection: Connection) -> list[str]:
    run = connection.execute
    found = [" ".join(line.split()) for (line,) in run("PRAGMA integrity_check(5)") if line != "ok"]
    if found:
        return found
    if run("PRAGMA foreign_key_check").fetchone():
        found.append("Some rows refer to others that are missing")
    for table, wrong in _CHECKS.items():
        for (id,) in run(f"SELECT id FROM {table} WHERE {wrong} LIMIT 1"):
            found.append(f"Row {id} of the {table} cannot be read")
    for id, body in run("SELECT id, body FROM states"):
        try:
            zlib.decompress(body)
        except (zlib.error, TypeError):
            return [*found, f"Saved position {id} cannot be read"]
    return found
