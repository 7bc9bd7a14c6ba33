"""Made-up searches, in a module that a worker can import."""

import os
import time
from functools import partial

PATIENCE = 120  # only so that a fault fails and does not hang


def wait_for(path):
    deadline = time.monotonic() + PATIENCE
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def process_id(referee, crew):
    return os.getpid()


def until_released(state, folder, referee, crew):
    (folder / str(os.getpid())).touch()
    while not (folder / "released").exists():
        referee.next_step(state)
        time.sleep(0.01)
    return "finished"


def part_of(leader, fate, folder, referee, items):
    if os.getpid() == leader:
        wait_for(folder / "helped")
        return list(items)
    (folder / "helped").touch()
    if fate == "die":
        os._exit(1)
    if fate == "hang":
        time.sleep(10 * PATIENCE)
    return [1 // 0] if fate == "fail" else list(items)


def shared(fate, folder, referee, crew):
    return crew.map(referee, partial(part_of, os.getpid(), fate, folder), range(12))


def ids_of_workers(leader, referee, items):
    time.sleep(0.05 if os.getpid() == leader else 0)
    return [os.getpid() for _ in items]


def until_helped(referee, crew):
    assert crew.size == 2
    while len(set(ids := crew.map(referee, partial(ids_of_workers, os.getpid()), range(12)))) < 2:
        pass
    return os.getpid(), ids
