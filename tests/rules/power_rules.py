"""Any rule that can be written, for property tests."""

from hypothesis import strategies as st

from companion.cards import Suit
from companion.rules.costs import parse_cost
from companion.rules.powers import effects as e
from companion.rules.powers import rule as r
from companion.rules.sheets import ATTRIBUTES, DRAWN


def one_of(*values):
    return st.sampled_from(values)


names = one_of("Scrap", "me too", "Rag; x2", "Zoë’s, 3", "Mk x2", 'A "Friend"', "St.", "a: b")
conditions = one_of("slowed", "stacked")
small = st.integers(1, 6)
signed = small | small.map(lambda n: -n)
amounts = st.tuples(*[st.integers(0, 5)] * 4)
durations = one_of("", *e.DURATIONS).map(e.Duration) | small.map(lambda n: e.Duration(e.ROUNDS, n))
durations |= one_of(*ATTRIBUTES).map(lambda each: e.Duration(e.SAVE, attribute=each))
over_time = amounts.filter(any).map(e.Hurt) | amounts.filter(any).map(e.Heal)
over_time |= st.builds(e.Heal, anywhere=small)
cards = signed | st.just(0)
attacks = st.builds(e.Attack, one_of("", *DRAWN), cards, st.booleans(), st.booleans(), amounts)
on_anyone = st.one_of(
    st.lists(one_of(*ATTRIBUTES), min_size=1, max_size=2, unique=True).map(tuple).map(e.Save),
    amounts.filter(any).map(e.Hurt),
    amounts.filter(any).map(e.Heal),
    st.builds(e.Heal, anywhere=small),
    st.builds(e.ConditionChange, one_of("inflict", "afflict", "cure"), conditions),
    st.builds(e.Boost, one_of(*e.BOOSTED), signed, duration=durations),
    st.builds(e.Boost, one_of(*e.BOOSTED[:-2]), hand=one_of("upper", "lower"), duration=durations),
    st.builds(e.Mark, names, durations),
    st.builds(e.Shift, one_of("push", "pull"), small),
    st.builds(e.Ongoing, over_time, durations),
    st.builds(e.Resist, one_of(*Suit), durations),
    st.builds(e.Shield, small, durations),
    durations.map(e.Daze),
    one_of("major", "minor", "round").map(e.Grant),
    st.just(e.Retarget()),
)
never_on_the_user = st.one_of(
    durations.map(e.Taunt),
    st.just(e.Award()),
    st.builds(e.Add, names, small),
    names.map(e.Become),
    st.just(e.Switch()),
    st.builds(e.PoolChange, one_of(*e.PoolChange.verbs), small),
    st.builds(e.Tick, names | st.just("Room 6"), signed),
)
traits = st.lists(
    st.builds(e.Resist, one_of(*Suit), st.just(e.Duration()))
    | st.builds(e.Boost, one_of(*e.BOOSTED), signed, duration=st.just(e.Duration())),
    min_size=1,
    max_size=3,
).map(lambda each: r.Rule(tuple(map(r.Clause, each)), aim=r.Aim("self"), trigger=r.ALWAYS))
sides = one_of("foe", "ally")
aims = st.one_of(
    one_of(r.Aim(), r.Aim("self"), r.Aim("", 0, zone=True)),
    st.builds(r.Aim, sides, st.integers(0, 7), st.just(False)),
    sides.map(lambda side: r.Aim(side, 0, zone=True)),
)
uses = st.one_of(
    st.none(),
    st.builds(r.Uses, small, one_of("", *r.PERIODS), st.just("")),
    one_of("red", "black", *"♠♦♣♥").map(lambda kind: r.Uses(1, recharge=kind)),
)
costs = one_of("", "♠", "♥♥ red", "any 2", "any 1", "pair pair", "triple and 2 black", "flush")


@st.composite
def rules(draw):
    aim, trigger = draw(aims), draw(one_of("", "", *r.REACTIONS, *r.PHASES, *r.TRIGGERS, r.ALWAYS))
    if trigger == r.ALWAYS:
        return draw(traits)
    clauses, outcomes = [], [""]
    for _ in range(draw(st.integers(1, 5))):
        me = draw(st.booleans())
        others = never_on_the_user if aim.side == "self" else never_on_the_user | attacks
        effect = draw(on_anyone if me else on_anyone | others)
        clauses.append(r.Clause(effect, draw(one_of(*outcomes)), me))
        outcomes += {e.Attack: ["hit", "crit", "miss"], e.Save: ["fail", "pass"]}.get(
            type(effect), []
        )
    return r.Rule(
        tuple(clauses),
        draw(one_of(*r.ACTIONS, *[""] * bool(str(aim)))),
        parse_cost("" if trigger in r.PHASES + r.TRIGGERS else draw(costs)),
        aim,
        draw(one_of("", *r.DISTANCES)),
        draw(st.just("") | conditions),
        draw(uses),
        trigger,
    )
