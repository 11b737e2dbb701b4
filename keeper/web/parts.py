"""Draws the parts of the page. The script puts each into the element that has its name."""

from collections.abc import Mapping

from keeper.campaign import catalog
from keeper.campaign.snapshot import Overview
from keeper.engine.view import Block, Text, joined, spans
from keeper.web import boards, log
from keeper.web.drawing import macros, templates, without_tips
from keeper.web.layout import Layout, layout_of
from keeper.web.menus import Menus
from keeper.web.player import Outcome, Player


def page(parts: Mapping[str, str], state_id: str) -> str:
    return templates.get_template("play.html").render(parts=parts, state_id=state_id)


def of(overview: Overview, player: Player) -> dict[str, str]:
    game, question, draw = overview.game, overview.snapshot.question, macros("parts.html")
    layout = layout_of(game.name)
    situations = set(overview.situations)
    if "module" in situations and not overview.map:
        situations.add("mapless")
    menus = Menus(catalog.registry_of(game), layout, situations)
    opening = next((each for each in layout.openings if each.applies(overview.situations)), None)
    asking, quick = "", []
    if question:
        asking, moves = question.text, draw.answers(question)
    elif overview.step:
        moves = boards.buttons(overview)
    elif opening:
        asking, moves = opening.title, draw.opening(menus.buttons(opening.actions))
    else:
        leading = menus.buttons(layout.leading)
        moves = draw.moves(overview.moves, leading)
        quick = [each for each in menus.buttons(layout.quick) if each not in leading]
    picture = boards.picture(overview)
    if opening and not picture:
        picture = draw.explanation(game.title, game.explanation)
    return {
        "title": draw.title(overview.name, overview.snapshot.label),
        "supplies": draw.supplies(overview.cards),
        "strip": draw.party(overview.cards),
        "foes": draw.foes(overview.cards),
        "table": picture,
        "table-name": "Table" if overview.step else "Map",
        "log": draw.log(log.drawn(overview, player.told, layout)),
        "asking": draw.asking(asking, question is not None),
        "moves": moves,
        "quick": draw.quick(quick, overview.has_answers, overview.can_redo and not question),
        "undo": draw.undo(question),
        "roller": draw.roller(overview.rolls_own_dice),
        "home": "",
    }


def reply(outcome: Outcome, links: Mapping[str, str], layout: Layout) -> str:
    blocks = [_in_words(block, layout) for block in without_tips(outcome.reply)]
    drawn: str = macros("parts.html").reply(joined(blocks), outcome, links)
    return drawn.strip()


def _in_words(block: Block, layout: Layout) -> Block:
    """Where a reply quotes a line that only a finger sends, say what it did instead."""
    if not isinstance(block, Text) or not isinstance(block.line, list):
        return block
    line = list(block.line)
    for at, span in enumerate(spans(block.line)):
        for name, hint in layout.commands.items():
            if hint.called and span.style == "command" and span.text.startswith(f"{name} "):
                line[at] = hint.called
    return block._replace(line=line)
