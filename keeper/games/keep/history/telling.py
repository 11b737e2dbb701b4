"""A fight as a sentence, for the exports."""

from collections import Counter
from collections.abc import Sequence

from keeper.engine.facts import Event
from keeper.engine.phrases import counted, listed

_ENDINGS = {"won": "beat", "lost": "fell to", "fled": "fled from", "routed": "routed"}
_ENDINGS |= {"parley": "came to terms with"}


def fight_in_a_sentence(episode: Sequence[Event]) -> str:
    last = episode[-1]
    if last.kind != "fight_end":
        return f"The party faced {episode[0].foe}, and the fight was still on."
    outcome, rounds = last.data["outcome"], last.data["rounds"]
    foes = listed(_as_told(name) for name in (last.foe or "").split(", "))
    how = "in" if outcome == "won" else "after" if outcome in _ENDINGS else "for"
    text = f"The party {_ENDINGS.get(outcome, 'faced')} {foes}"
    text += f" {how} {counted(rounds, 'round')}" if rounds else ""
    text += "" if outcome in (*_ENDINGS, "ended") else f" ({outcome})"
    return "; ".join([text, *_moments(episode)]) + "."


def _as_told(name: str) -> str:
    return name if name[:1].isdigit() else f"the {name}"


def _moments(episode: Sequence[Event]) -> list[str]:
    down = dict.fromkeys(e.who or "" for e in episode if e.kind == "wound" and not e.data["hp"])
    hurt = dict.fromkeys(e.who or "" for e in episode if e.kind == "wound" and e.who not in down)
    spared = Counter(e.who or "" for e in episode if e.kind == "luck" and e.data["stopped"])
    last = [e.who for e in episode[-2:] if e.kind == "attack" and not e.data["left"]]
    moments = [
        f"{listed(down)} went down" if down else "",
        f"{listed(hurt)} {'were' if len(hurt) > 1 else 'was'} hurt" if hurt else "",
        f"Luck spared {listed(spared)}" if spared else "",
        f"{last[0]} struck the last blow" if last else "",
    ]
    return [moment for moment in moments if moment]
