"""A hook that is called directly gives what pluggy gives, and asks the same plugins in the same order."""

from itertools import product
from types import SimpleNamespace

import pytest

from crokinole import Referee, RoundPlay, deal, hookimpl
from crokinole.rules.failures import Interrupted
from crokinole.rules.hook_calls import hook_call
from crokinole.rules.hooks import RuleHooks, hook_manager

ORDERS = [{}, {"tryfirst": True}, {"trylast": True}]


def plugins_of_each_shape(name, asked):
    def silent():
        asked.append(name)

    def zero(state):
        asked.append(name)
        return 0

    def swapped(seat, state):
        asked.append(name)
        return name, seat, state

    def with_default(state, seat="nobody"):
        asked.append(name)
        return name, seat

    def wrapper(state):
        asked.append(name)
        return name, (yield)

    for function, order in product((silent, zero, swapped, with_default, wrapper), ORDERS):
        yield function, {**order, "wrapper": function is wrapper}


@pytest.mark.parametrize(
    ("name", "given"),
    [("describe_seat", {"state": 1, "seat": 2}), ("limit_shot", {"state": 1, "seat": 2, "start": 3})],
    ids=["the first answer", "every answer"],
)
def test_any_two_plugins_are_asked_as_pluggy_asks_them(name, given):
    asked, manager = [], hook_manager(RuleHooks)
    hook = getattr(manager.hook, name)
    for pair in product(plugins_of_each_shape("a", asked), plugins_of_each_shape("b", asked)):
        for label, (function, options) in zip("ab", pair, strict=True):
            manager.register(SimpleNamespace(**{name: hookimpl(function, **options)}), label)
        expected = hook(**given), asked.copy()
        asked.clear()
        assert (hook_call(hook, given)(given), asked) == expected
        asked.clear()
        for label in "ab":
            manager.unregister(name=label)


def test_an_interrupted_referee_blames_nobody():
    referee, state = Referee({"game": RoundPlay()}), deal({"south": 0, "north": 1}, [1, 1])
    assert referee.next_step(state).picks
    referee.interrupt()
    with pytest.raises(Interrupted):
        referee.next_step(state)
