"""A fight for icepool, which shares no code with keeper. It is a Markov chain of whole rounds."""

from functools import cache

import icepool
from icepool import Die, d6

# Attack, damage, DR, defense and hp, of Aldric and Wren.
PARTY = ((1, 2, 1, 1, 3), (1, 0, 1, 1, 2))


def _lost(total):
    return 2 if total >= 6 else 1 if total >= 3 else 0


@cache
def _blow(bonus, ac, lands_on, damage):
    made = d6.map(lambda face: face == 6 or (face != 1 and face + bonus >= ac))
    return (made == lands_on).if_else((d6 + damage).map(_lost), 0)


def against_a_big_monster(hp, ac, dr, damage, luck):
    """The chances to win and that nobody goes down, and the mean Luck spent."""

    def wound(state, who, lost):
        foe, pool, *party = state
        if lost >= party[who] and pool:
            return foe, pool - 1, *party
        party[who] = max(0, party[who] - lost)
        return foe, pool, *party

    def strike(*state):
        standing = [who for who, left in enumerate(state[2:]) if left]
        if not state[0] or not standing:
            return state
        blows = [_blow(PARTY[who][3], ac, False, damage - PARTY[who][2]) for who in range(2)]
        return Die(standing).map(lambda who: blows[who].map(lambda n: wound(state, who, n)))

    def one_round(foe, pool, *party):
        if not foe or not any(party):
            return foe, pool, *party
        dealt = sum(
            _blow(w[0], ac, True, w[1] - dr) for w, up in zip(PARTY, party, strict=True) if up
        )
        after = dealt.map(lambda n: (max(0, foe - n), pool, *party))
        return after.map(strike, star=True).map(strike, star=True)

    start = Die([(hp, luck, *(who[4] for who in PARTY))])
    end = icepool.map(one_round, start, star=True, repeat="inf")
    chances = [
        end.map(test, star=False).mean() for test in (lambda s: not s[0], lambda s: all(s[2:]))
    ]
    return [float(x) for x in (*chances, luck - end.marginals[1].mean())]
