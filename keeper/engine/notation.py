"""The pieces of Roberto Bisceglie's Lonelog notation, in which facts are exported."""

from keeper.engine.english import harmless

# Look-alikes, so that a name can neither end a tag or a fence nor pass for an outcome.
_INERT = str.maketrans("[]|`", "()/'")


def safe(text: object) -> str:
    return harmless(" ".join(str(text).split())).translate(_INERT).replace("->", "→")


def tag(kind: str, name: object, *fields: object) -> str:
    return f"[{kind}:{'|'.join(safe(part) for part in (name, *fields) if part != '')}]"


def consequence(text: str, *tags: str) -> str:
    return " ".join((f"=> {safe(text)}", *tags))


def remark(text: str) -> str:
    return f"(note: {safe(text)})"
