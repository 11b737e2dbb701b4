"""The end of a world, told from this campaign's own logbook."""

from collections import Counter
from collections.abc import Iterator

from keeper.engine.english import capitalized, counted, listed, sentence
from keeper.engine.view import GAP, Styled, Text
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.model import content
from keeper.games.keep.model.world import World
from keeper.games.keep.params import KeepContext
from keeper.games.keep.world import facts
from keeper.store.logbook import Row


def tell(context: KeepContext, world: World) -> None:
    world.epilogue_told = True
    title = f"Day {world.day}: the Keep {'stands' if world.outcome == 'won' else 'falls'}."
    for at, text in enumerate([title, *filter(None, _paragraphs(context, world))]):
        fact = facts.Epilogue(day=world.day, outcome=world.outcome or "")
        context.record(fact, text, view=[GAP, Text(Styled(text, "" if at else "strong"))])
    context.warn(
        "Play can go on. For the whole tale: export html FILE. For another land: world new"
    )


def _paragraphs(context: KeepContext, world: World) -> Iterator[str]:
    lists, villain = content.of(context.documents).lists, world.villain
    if world.outcome == "won":
        unknown = "" if world.villain_name == villain.name else f"The name was {villain.name}. "
        end = sentence(content.filled(villain.end, name=villain.name))
        yield f"{unknown}{end} It was all {villain.motive}."
    else:
        yield sentence(content.filled(context.pick(lists["falls"]), villain=world.villain_name))
    began = context.logbook.value("SELECT max(id) FROM log WHERE kind = 'world'") or 0
    ledgers = Ledgers(context.logbook)

    def since(view: str) -> list[Row]:
        return [row for row in ledgers.of(view) if row["id"] > began]

    first = context.logbook.value(
        "SELECT min(ref) FROM log WHERE kind = 'fight' AND id > :id", id=began
    )
    count = context.state.fights + 1 - first if first else 0
    fights = ledgers.fights_between(first, context.state.fights) if first else []
    yield " ".join(_deeds(count, fights, since("kills"), since("luck")))
    yield " ".join(_fates(world, since("deaths"), since("jobs")))


def _deeds(count: int, fights: list[Row], kills: list[Row], luck: list[Row]) -> Iterator[str]:
    if not fights:
        yield "The party never drew a sword."
        return
    worst = max(fights, key=lambda row: row["hp_lost"] + row["luck_spent"])
    where = f" at {worst['place'].partition(', ')[0]}" if worst["place"] else ""
    yield f"Of {counted(count, 'fight')}, the worst was against {worst['foes']}{where}."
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
    if held := [each.name for each in world.people if each.held_at]:
        yield f"Nobody came for {listed(held)}."
    caught = f"{world.traitor} was kept in the cells."
    yield caught if world.caught else "The traitor was never named."
    if left := [f.name for f in world.factions if not f.broken_on and world.place(f.lair).known]:
        yield f"{capitalized(listed(left))} are out there still."
