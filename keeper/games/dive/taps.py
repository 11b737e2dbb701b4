"""Every legal turn, a tap at a time: a character, perhaps a square, and then what it does."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, get_args

from keeper.engine.content import words
from keeper.engine.english import capitalized, counted, listed, percent
from keeper.engine.grid import Point, name_of, reach_by_steps
from keeper.engine.moves import Move, Step, leading_to
from keeper.engine.tabletop import Tabletop
from keeper.engine.words import quote
from keeper.games.dive import tabletop, wording
from keeper.games.dive.bot import choosing, options
from keeper.games.dive.commands import shared
from keeper.games.dive.rules import legality, mustering, turns
from keeper.games.dive.rules.schema import Pick, Rules
from keeper.games.dive.rules.state import BOARD, Action, Fighter, Match, Stance
from keeper.games.dive.tabletop import key_of

_WORDS = words("dive", "deeds")


def first(run: Match, rules: Rules, advice: Move) -> Step:
    if run.phase == "draft":
        return _drafting(run, rules, [])._replace(
            advice=advice._replace(words="Fill the team", stakes="at random")
        )
    if run.phase == "deploy":
        usual = advice._replace(words="Use the usual squares", stakes=advice.about)
        return _deploying(run, rules, [])._replace(advice=usual)
    match = _Match(run, rules, [option.action for option in options.attacks(run, rules, run.side)])
    passing = Move("pass", "pass", words="End the turn" if run.acting else "Pass")
    pieces = [
        leading_to(partial(match.in_hand, who), "Choose", on=key_of(who))
        for who in run.ready(run.side)
        if match.squares(who)[1:] or match.in_hand(who).moves
    ]
    return Step("", [*pieces, passing], match.move(advice.subject) if advice.subject else passing)


def _drafting(run: Match, rules: Rules, chosen: Sequence[str]) -> Step:
    """Ask for the next of a character's species, weapon, class and ability."""
    notes = {
        name: f"{kind.hp} HP, moves {kind.moves}, Attack {kind.attack}, Defense {kind.defense}"
        for name, kind in rules.species.items()
    }
    notes |= {name: f"reaches {reach}" for name, reach in rules.weapons.items()}
    notes |= wording.classes(rules) | wording.gifts(rules)
    team, moves = [each.pick for each in run.team(run.side)], []
    for name in rules.open_to(team)[len(chosen)]:
        picked = [*chosen, name]
        if picked[1:] and not rules.why_not(Pick(*picked), team):
            move = Move("pick", f"pick {' '.join(map(quote, picked))}")
        else:
            move = leading_to(partial(_drafting, run, rules, picked), "")
        moves.append(move._replace(words=capitalized(name), stakes=notes[name]))
    what = ("a species", "its weapon", "its class", "its ability")[len(chosen)]
    return Step(f"Pick {what}.", moves)


def _deploying(run: Match, rules: Rules, placed: Sequence[Point]) -> Step:
    shown = run.model_copy(deep=True)
    team = shown.team(run.side)
    for each, square in zip(team, placed, strict=False):
        each.at = square
    who, moves = team[len(placed)], []
    for square in ((x, mustering.home_rank(run.side)) for x in range(BOARD.size)):
        if square in placed:
            continue
        if who is team[-1]:
            move = Move("deploy", f"deploy {' '.join(map(name_of, (*placed, square)))}")
        else:
            move = leading_to(partial(_deploying, run, rules, [*placed, square]), "")
        moves.append(move._replace(words=f"{who} on {name_of(square)}", on=name_of(square)))
    return Step(
        f"Tap a square for the {who.species}.", moves, table=tabletop.laid_out(shown, rules)
    )


class _Match(NamedTuple):
    run: Match
    rules: Rules
    attacks: Sequence[Action]  # All of this side's, the shortest walks first.

    def move(self, action: Action, on: str = "") -> Move:
        told = turns.told(action).removesuffix(".")
        return shared.as_move(action, "")._replace(words=told, stakes=self._stakes(action), on=on)

    def _stakes(self, action: Action) -> str:
        run, rules, kind = self.run, self.rules, action.kind
        if kind in ("attack", "brute", "marksman"):
            means = (options.mean_damage(run, rules, action.who, t, kind) for t in action.targets)
            text = f"{listed(f'{mean:.1f}' for mean in means)} damage on average"
            return text + (", and takes some itself" if kind == "brute" else "")
        chances = {
            "knell": (rules.abilities.knell_on + 1) / 10,
            "necromancy": (10 - rules.abilities.necromancy_on) / 10,
        }
        if kind in chances:
            return f"{percent(min(1, max(0, chances[kind])))} to work"
        return wording.classes(rules).get(kind, "")

    def _showing(self, action: Action) -> Tabletop:
        """Lay out the table as it is once the character has walked."""
        return tabletop.laid_out(choosing.after(self.run, action), self.rules, action.who)

    def squares(self, who: Fighter) -> list[Point]:
        return list(legality.destinations(self.run, self.rules, who))

    def in_hand(self, who: Fighter) -> Step:
        own = [action for action in self.attacks if action.who is who]
        moves = list(self._strikes(own))
        for square in self.squares(who)[1:]:
            walk = Action("move", who, square)
            if there := [action for action in own if action.to == square]:
                then = partial(self._having_walked, walk, there)
                moves.append(leading_to(then, f"Walk to {name_of(square)}", on=name_of(square)))
            else:
                moves.append(self.move(walk, name_of(square)))
        gifts = ["spellbinder"] if who.skill == "spellbinder" else []
        gifts += [who.ability] if who.ability and not who.spent else []
        for gift in gifts:
            if any(self._using(Action(gift, who, at)).moves for at in self.squares(who)):
                then = partial(self._from_where, who, gift)
                moves.append(leading_to(then, _WORDS["buttons"][gift]))
        if who.skill in ("shield", "cleric"):
            moves.append(leading_to(partial(_stances, who), "When to defend", who.stance))
        return Step("Tap a square or an enemy.", moves)

    def _having_walked(self, walk: Action, attacks: Sequence[Action]) -> Step:
        stop = self.move(walk)._replace(words="Stop here")
        blasts = [self.move(action) for action in attacks if action.kind == "spellbinder"]
        moves = [*self._strikes(attacks), *blasts, stop]
        return Step(f"Attack from {name_of(walk.to)}?", moves, table=self._showing(walk))

    def _strikes(self, attacks: Sequence[Action]) -> Iterator[Move]:
        """Offer on each enemy what can be done to it, by the first of these that does it."""
        for enemy in self.run.living(1 - self.run.side):
            aimed = [action for action in attacks if self._hits(action, enemy)]
            for kind in dict.fromkeys(action.kind for action in aimed):
                same = [action for action in aimed if action.kind == kind]
                if kind == "marksman":
                    then, note = (
                        partial(self._second, enemy, same),
                        wording.classes(self.rules)[kind],
                    )
                    yield leading_to(then, f"Shoot at {enemy} and another", note, key_of(enemy))
                else:
                    yield self.move(same[0], key_of(enemy))

    def _hits(self, action: Action, enemy: Fighter) -> bool:
        if action.kind == "magi":
            return enemy.at in legality.line_from(self.run, self.rules, action.to, action.direction)
        return any(each is enemy for each in action.targets)

    def _second(self, enemy: Fighter, shots: Sequence[Action]) -> Step:
        moves: dict[str, Move] = {}
        for shot in shots:
            other = next(key_of(each) for each in shot.targets if each is not enemy)
            if other not in moves:
                moves[other] = self.move(shot, other)
        return Step("Tap the second target.", list(moves.values()))

    def _from_where(self, who: Fighter, gift: str) -> Step:
        moves = []
        for square in self.squares(who):
            action, name = Action(gift, who, square), name_of(square)
            if not (following := self._using(action).moves):
                continue
            is_whole = gift in ("spellbinder", "knell")
            move = following[0] if is_whole else leading_to(partial(self._shown_using, action), "")
            text, on = ("From here", "") if square == who.at else (f"From {name}", name)
            moves.append(move._replace(words=text, on=on))
        notes = wording.classes(self.rules) | wording.gifts(self.rules)
        return Step(f"{capitalized(notes[gift])}. To walk first, tap a square.", moves)

    def _shown_using(self, action: Action) -> Step:
        walked = action if action.kind == "firewall" else Action("move", action.who, action.to)
        return self._using(action)._replace(table=self._showing(walked))

    def _using(self, action: Action) -> Step:
        """Ask for the next thing that an ability or a blast needs."""
        run, (kind, who, to, targets, *_) = self.run, action
        if run.acting and kind != "spellbinder":
            return Step("", [])
        if kind == "firewall":
            return self._wall(action)
        if kind in ("spellbinder", "knell"):
            return Step("", self._legal({"": action}))
        if kind in ("necromancy", "advance") and targets:
            near = BOARD.around(to) if kind == "necromancy" else self._after_walk(action)
            tries = {name_of(square): action._replace(squares=[square]) for square in near}
            return Step(f"Tap a square for the {targets[0].species}.", self._legal(tries))
        anyone = kind == "substitution" and self.rules.abilities.swap_enemies
        whom = run.living(None if anyone else who.side)
        if kind == "necromancy":
            whom = [each for each in run.team(who.side) if not each.hp]
        tries = {key_of(each): action._replace(targets=[*targets, each]) for each in whom}
        if kind == "toss" or targets:
            return Step("Tap whom to trade with.", self._legal(tries))
        moves = [
            leading_to(partial(self._using, tried), key, on=key if tried.targets[0].hp else "")
            for key, tried in tries.items()
            if self._can_finish(tried)
        ]
        return Step("Choose whom.", moves)

    def _can_finish(self, action: Action) -> bool:
        if action.kind == "advance":
            return action.targets[0] is not action.who
        if action.kind == "necromancy":
            free = legality.empty(self.run, action.who, action.to)
            return not free.isdisjoint(BOARD.around(action.to))
        side = None if self.rules.abilities.swap_enemies else action.who.side
        return bool(self.run.living(side)[1:])

    def _after_walk(self, action: Action) -> list[Point]:
        walked = choosing.after(self.run, Action("move", action.who, action.to))
        return list(legality.destinations(walked, self.rules, action.targets[0]))

    def _legal(self, tries: dict[str, Action]) -> list[Move]:
        allowed = (
            key for key, it in tries.items() if not legality.why_not(self.run, self.rules, it)
        )
        return [self.move(tries[key], key) for key in allowed]

    def _wall(self, action: Action) -> Step:
        who, to, laid = action.who, action.to, list(action.squares)
        free, size = legality.empty(self.run, who, to), self.rules.abilities.firewall_squares

        def onward(square: Point) -> list[Point]:
            return [each for each in legality.edge_to_edge(square) if each in free]

        if laid:
            near = {each for square in laid for each in onward(square) if each not in laid}
        else:
            beside = free.intersection(BOARD.around(to))
            near = {s for s in beside if len(reach_by_steps([s], onward, size).cost) >= size}
        tries = {name_of(s): action._replace(squares=[*laid, s]) for s in sorted(near)}
        if len(laid) + 1 == size:
            moves = self._legal(tries)
        else:
            moves = [
                leading_to(partial(self._shown_using, tried), f"Fire on {key}", on=key)
                for key, tried in tries.items()
            ]
        if not laid:
            ward = min(self.run.living(who.side), key=lambda each: each.hp)
            usual = action._replace(
                squares=options.wall_around(self.run, self.rules, who, to, ward)
            )
            moves += [
                m._replace(words=f"Shelter the {ward.species}") for m in self._legal({"": usual})
            ]
        return Step(f"Tap {counted(size - len(laid), 'more square')} to burn.", moves)


def _stances(who: Fighter) -> Step:
    moves = [
        Move("stance", f"stance {quote(who.species)} {each}", words=_WORDS["stances"][each])
        for each in get_args(Stance)
    ]
    return Step(f"When does the {who.species} defend with its {who.skill} skill?", moves)
