"""Conditions begin and end only here, and every change is recorded."""

from collections.abc import Callable, Sequence

from keeper.engine.english import counted, listed
from keeper.games.keep.model.state import Foe, KeepPlay, Mark, Subject
from keeper.games.keep.rules import facts, ledger


def mark(
    play: KeepPlay,
    subjects: Sequence[Subject],
    name: str,
    rounds: int | None = None,
    cause: str = "",
) -> None:
    """Give a condition. One who has it already keeps it for whichever time is longer."""
    rule = play.rules.conditions.get(name)
    rounds = rounds or (rule.rounds if rule else None)
    changes = []
    for subject in subjects:
        old = next((each for each in subject.conditions if each.name == name), None)
        if old is None:
            subject.conditions.append(Mark(name=name, rounds=rounds, out=bool(rule and rule.out)))
        else:
            old.rounds = max(old.rounds, rounds) if old.rounds and rounds else None
        changes.append((subject, 0 if old else 1))
    lasting = f" for {counted(rounds, 'round')}" if rounds else ""
    _record(play, changes, name, f"{name}{lasting}", cause, shown=True)


def lift(
    play: KeepPlay, subjects: Sequence[Subject], name: str, cause: str, shown: bool = True
) -> None:
    for subject in subjects:
        subject.conditions = [each for each in subject.conditions if each.name != name]
    _record(play, [(each, -1) for each in subjects], name, f"no longer {name}", cause, shown)


def lift_all(
    play: KeepPlay,
    subjects: Sequence[Subject],
    ends: Callable[[Mark], bool],
    cause: str,
    shown: bool = True,
) -> None:
    ending: dict[str, list[Subject]] = {}
    for subject in subjects:
        for each in subject.conditions:
            if ends(each):
                ending.setdefault(each.name, []).append(subject)
    for name, freed in ending.items():
        lift(play, freed, name, cause, shown)


def round_ends(play: KeepPlay) -> None:
    marked: list[Subject] = [who for who in play.state.party if who.conditions]
    marked += [foe for foe in play.state.present_fight().foes if foe.conditions and foe.hp]
    if not marked:
        return
    for subject in marked:
        for each in subject.conditions:
            if each.rounds:
                each.rounds -= 1
    lift_all(play, marked, lambda each: each.rounds == 0, "it wore off")


def fight_ends(play: KeepPlay) -> None:
    def ends(each: Mark) -> bool:
        return each.rounds is not None or _until(play, each) == "fight"

    lift_all(play, play.state.party, ends, "the fight ended", shown=False)


def visit(play: KeepPlay) -> None:
    def ends(each: Mark) -> bool:
        return each.rounds is not None or _until(play, each) != "cured"

    lift_all(play, play.state.party, ends, "the Keep")


def _until(play: KeepPlay, each: Mark) -> str:
    rule = play.rules.conditions.get(each.name)
    return rule.until if rule else "cured"


def _sentence(subjects: Sequence[Subject], state: str) -> str:
    many = len(subjects) > 1 or (isinstance(subjects[0], Foe) and subjects[0].kind == "swarm")
    return f"{listed(each.name for each in subjects)} {'are' if many else 'is'} {state}."


def _record(
    play: KeepPlay,
    changes: list[tuple[Subject, int]],
    name: str,
    state: str,
    cause: str,
    shown: bool,
) -> None:
    """Record a fact for each of them, and show one line for all."""
    if not play.telling:
        return
    for place, (subject, change) in enumerate(changes):
        view = []
        if shown and place == 0:
            view = [ledger.line(play, _sentence([each for each, _ in changes], state), "notice")]
        fact = facts.Marked(condition=name, change=change, cause=cause, name=subject.name)
        who, foe = (None, subject.species) if isinstance(subject, Foe) else (subject.name, None)
        ledger.say(play, fact, _sentence([subject], state), who=who, foe=foe, view=view)
