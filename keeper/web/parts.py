"""Draws the parts of the page. The script puts each into the element that has its name."""

from collections.abc import Mapping

from keeper.campaign import catalog
from keeper.campaign.snapshot import Overview
from keeper.engine.view import joined
from keeper.web import boards, log
from keeper.web.drawing import macros, templates, without_tips
from keeper.web.layout import layout_of
from keeper.web.menus import Menus
from keeper.web.player import Outcome, Player


def page(parts: Mapping[str, str], state_id: str) -> str:
    return templates.get_template("play.html").render(parts=parts, state_id=state_id)


def of(overview: Overview, player: Player) -> dict[str, str]:
    game, question, draw = overview.game, overview.snapshot.question, macros("parts.html")
    layout = layout_of(game.name)
    menus = Menus(catalog.registry_of(game), layout, overview.situations)
    opening = next((each for each in layout.openings if each.applies(overview.situations)), None)
    asking, quick = "", []
    if question:
        asking, moves = question.text, draw.answers(question)
    elif overview.step:
        moves = boards.buttons(overview)
    elif opening:
        asking, moves = opening.title, draw.opening(menus.buttons(opening.actions))
    else:
        moves, quick = draw.moves(overview.moves), menus.buttons(layout.quick)
    picture = boards.picture(overview)
    if opening and not picture:
        picture = draw.explanation(game.title, game.explanation)
    return {
        "title": draw.title(overview.name, overview.snapshot.label),
        "supplies": draw.supplies(overview.cards),
        "strip": draw.party(overview.cards),
        "foes": draw.foes(overview.cards),
        "table": picture,
        "log": draw.log(log.drawn(overview, player.told, layout)),
        "asking": draw.asking(asking, question is not None),
        "moves": moves,
        "quick": draw.quick(quick, overview.has_answers, overview.can_redo and not question),
        "undo": draw.undo(question),
        "roller": draw.roller(overview.rolls_own_dice),
        "home": "",
    }


def reply(outcome: Outcome, links: Mapping[str, str]) -> str:
    drawn: str = macros("parts.html").reply(joined(without_tips(outcome.reply)), outcome, links)
    return drawn.strip()
