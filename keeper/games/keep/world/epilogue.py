"""The end of a world, told from this campaign's own logbook."""

from collections import Counter
from collections.abc import Iterator

from keeper.engine.english import capitalized, counted, listed, sentence
from keeper.engine.view import GAP, Styled, Text
from keeper.games.keep.delving import no_repeats
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.model import content
from keeper.games.keep.model.world import World
from keeper.games.keep.params import KeepContext
from keeper.games.keep.world import facts
from keeper.store.logbook import Row

_SENTENCES = {
    "jail": "saw the end of it through a grating",
    "turn": "wrote lies for you to the last, and was never quite pardoned",
    "exile": "was not heard of again",
}


def tell(context: KeepContext, world: World) -> None:
    world.epilogue_told = True
    if world.outcome == "lost":
        _end_at_the_fall(context)
    title = f"Day {world.day}: the Keep {'stands' if world.outcome == 'won' else 'falls'}."
    for at, text in enumerate([title, *filter(None, _paragraphs(context, world))]):
        fact = facts.Epilogue(day=world.day, outcome=world.outcome or "")
        context.record(fact, text, view=[GAP, Text(Styled(text, "" if at else "strong"))])
    context.warn(
        "Play can go on. For the whole tale: export html FILE. For another land: world new"
    )


def _end_at_the_fall(context: KeepContext) -> None:
    """Keep off the screen the rest that the fall cut short, and whatever came after it."""
    has_fallen = False
    for fact in context.facts:
        if has_fallen or isinstance(fact.payload, facts.Waited):
            fact.view = []
        if isinstance(fact.payload, facts.KeepStrength) and not fact.payload.strength:
            has_fallen = True


def _paragraphs(context: KeepContext, world: World) -> Iterator[str]:
    lists, villain = content.of(context.documents).lists, world.villain
    if world.outcome == "won":
        end = sentence(content.filled(villain.end, name=villain.name))
        yield f"{end} It was all {villain.motive}."
    else:
        lines = lists["falls" if world.caught else "falls by treachery"]
        yield sentence(content.filled(context.pick(lines), villain=world.villain_name))
    began = context.logbook.value("SELECT max(id) FROM log WHERE kind = 'world'") or 0
    ledgers = Ledgers(context.logbook)

    def since(view: str) -> list[Row]:
        return [row for row in ledgers.of(view) if row["id"] > began]

    first = context.logbook.value(
        "SELECT min(ref) FROM log WHERE kind = 'fight' AND id > :id", id=began
    )
    count = context.state.fights + 1 - first if first else 0
    fights = ledgers.fights_between(first, context.state.fights) if first else []
    yield " ".join(_deeds(world, count, fights, since("kills"), since("luck")))
    yield " ".join(_fates(world, since("deaths"), since("jobs")))
    yield " ".join(_afterlives(context, world))


def _afterlives(context: KeepContext, world: World) -> Iterator[str]:
    """Tell what became of each of the party, by a scar if they have one, or else by their class."""
    lists, heroes = content.of(context.documents).lists, context.state.party
    for at, who in enumerate(each for each in heroes if not each.hireling):
        kinds = [*reversed(who.scars), who.like] if world.outcome == "won" else ["lost"]
        kind = next((f"fate: {k}" for k in kinds if f"fate: {k}" in lists), "fate: anyone")
        yield sentence(
            content.filled(no_repeats.fresh_name(context, kind, lists[kind]), who=who.name)
        )
        if who.bond in [each.name for each in heroes if not each.hireling][:at]:
            line = no_repeats.fresh_name(context, "fate: bond", lists["fate: bond"])
            yield sentence(content.filled(line, who=who.bond, other=who.name))


def _deeds(
    world: World, count: int, fights: list[Row], kills: list[Row], luck: list[Row]
) -> Iterator[str]:
    if not fights:
        yield "The party never drew a sword."
        return
    earlier = fights[:-1] if world.outcome == "won" else []  # the last is not yet in the logbook
    worst = max(earlier or fights, key=lambda row: row["hp_lost"] + row["luck_spent"])
    where = f" at {worst['place'].partition(', ')[0]}" if worst["place"] else ""
    which = "the worst before the last" if earlier else "the worst"
    yield f"Of {counted(count, 'fight')}, {which} was against {worst['foes']}{where}."
    for who, _ in Counter(row["who"] for row in kills if row["who"]).most_common(1):
        yield f"{who} killed the most."
    for who, times in Counter(
        row["who"] for row in luck if row["spent"] and row["who"]
    ).most_common(1):
        yield f"Luck had to save {who} {'once' if times == 1 else f'{times} times'}."


def _fates(world: World, deaths: list[Row], jobs: list[Row]) -> Iterator[str]:
    if deaths:
        yield f"{listed(row['who'] for row in deaths)} did not live to see it."
    if done := [row for row in jobs if row["how"] == "done"]:
        yield f"The party finished {counted(len(done), 'job')}."
    if (
        friend := max(world.residents, key=lambda each: each.regard, default=None)
    ) and friend.regard > 0:
        yield f"{friend.name} tells the story most often, and best."
    if wronged := [each.name for each in world.people if each.cleared]:
        yield f"{listed(wronged)} never did forgive the accusation."
    if lost := [each.name for each in world.people if each.gone == "lost"]:
        yield f"Nobody came for {listed(lost)}."
    if held := [each.name for each in world.people if each.held_at]:
        yield f"The news reached {listed(held)} in a cell."
    yield (
        f"{world.traitor} {_SENTENCES[world.sentence]}."
        if world.caught
        else "The traitor was never named."
    )
    if world.betrayed:
        yield f"In the ravine they still tell how you dealt with {world.betrayed}."
    if spared := [each.leader for each in world.beaten if each.terms != "kill"]:
        yield f"{listed(spared)} lived, because you allowed it."
    if left := [f.name for f in world.factions if not f.broken_on and world.place(f.lair).known]:
        yield f"{capitalized(listed(left))} are out there still."
