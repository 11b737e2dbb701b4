"""Keep's facts in the exports: as Lonelog notation, and a fight as a sentence."""

from collections import Counter
from collections.abc import Sequence

from keeper.engine.facts import Event
from keeper.engine.phrases import counted, listed
from keeper.formats.lonelog import safe, tag

_ENDINGS = {"won": "beat", "lost": "fell to", "fled": "fled from", "routed": "routed"}
_ENDINGS |= {"parley": "came to terms with"}


def notation(event: Event) -> list[str] | None:
    data, said = event.data, f"=> {safe(event.text)}"
    match event.kind:
        case "attack" | "defense":
            return _blow(event)
        case "fight" | "reinforcements":
            foes = [tag("F", f["name"], f"HP {f['hp']}", f"AC {f['ac']}") for f in data["foes"]]
            return [*["[COMBAT]"] * (event.kind == "fight"), " ".join(foes) or said]
        case "fight_end":
            return ["[/COMBAT]", said]
        case "harm":
            return [f"{said} " + tag("F", data["name"], f"HP {data['left']}")]
        case "join" | "wound" | "heal" | "hp":
            return [f"{said} " + tag("PC", event.who, f"HP {data['hp']}")]
        case "leave":
            return [f"{said} {tag('PC', event.who, data['fate'])}"]
        case "luck":
            return [f"{said} {tag('Inv', 'Luck', data['pool'])}"]
        case "bandages":
            return [tag("Inv", "Bandage", data["stock"])]
        case "gold":
            return [f"{said} [Wealth:Gold {data['purse']}]"]
        case "mission" | "mission_end":
            state = "Open" if event.kind == "mission" else "Closed"
            return [f"{said} {tag('Thread', data['title'], state)}"]
        case "room":
            state = "cleared" if data["cleared"] else "active"
            return [tag("R", data["number"], state, data["name"]), said]
        case "cast":
            return [f"@({_actor(event)}) Cast {safe(data['spell'])}"]
        case "check" | "gear":
            verdict = "Success" if data["success"] else "Fail"
            actor = f"@({_actor(event)})" if event.who else "@ Look for"
            return [f"{actor} {safe(data['what'])}", f"d: {safe(data['working'])} -> {verdict}"]
    return None


def _actor(event: Event) -> str:
    return safe(event.who).replace("(", "").replace(")", "")


def _die(face: int, bonus: int) -> str:
    return f"d6{f'{bonus:+d}' if bonus else ''}={face + bonus}"


def _blow(event: Event) -> list[str]:
    data, attacking = event.data, event.kind == "attack"
    verb = "Attack" if attacking else "Defend"
    verdict = (("Struck", "Defended"), ("Miss", "Hit"))[attacking][data["success"]]
    face = event.dice[0].face
    natural = f" (natural {face})" * (data["success"] != (face + data["bonus"] >= data["ac"]))
    lines = [
        f"@({_actor(event)}) {verb} {'' if attacking else 'against '}{safe(data['name'])}",
        f"d: {verb} {_die(face, data['bonus'])} vs AC {data['ac']} -> {verdict}{natural}",
    ]
    if "hp" in data:
        result = f"{data['hp']} hp" if data["hp"] else "Glancing blow"
        lines.append(f"d: Damage {_die(event.dice[1].face, data['damage_bonus'])} -> {result}")
    if attacking and data.get("hp"):
        lines.append("=> " + tag("F", data["name"], f"HP {data['left']}"))
    return lines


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
        f"{listed(down)} went down" * bool(down),
        f"{listed(hurt)} {'were' if len(hurt) > 1 else 'was'} hurt" * bool(hurt),
        f"Luck spared {listed(spared)}" * bool(spared),
        f"{last[0]} struck the last blow" if last else "",
    ]
    return [moment for moment in moments if moment]
