"""Whatever arrives that an honest home would not send is dropped, or stops the game with a reason."""

import gc
import os
import tracemalloc
import zlib

import msgspec
import pytest
from msgspec.structs import replace
from nacl import bindings

from crokinole.distance.bulletins import Answer, Door, Farewell, Grant, Phrase, seal
from crokinole.distance.carrier import MAX_MESSAGE_BYTES
from crokinole.distance.items import Agreed, Began, Offer, Passed
from crokinole.distance.keys import new_key
from crokinole.distance.link import MAX_STRANGERS
from crokinole.distance.mismatches import fingerprints
from crokinole.play.record import Player
from distance.agreement import assert_same_game, assert_saved_once
from distance.forging import BOMB, Forger, next_step, unzipped, zipped
from distance.homes import FRIEND, preset_of, short_game
from marks import slow
from rules.builders import registry

FITTING = fingerprints(short_game(), registry())


def test_junk_and_cut_changed_oversized_and_old_messages_are_dropped(town):
    ann, bob = town.start_game()
    town.play(2)
    stranger, old = Forger.stranger(town, ann.code), list(town.network.sent)
    real, sealed = old[-1].data, lambda data: stranger.signer.encrypt(stranger.keys.code_key, data)
    junk = [
        b"",
        b"\0",
        os.urandom(500),
        real[:30],
        real[:-1],
        real + b"\0",
        real[:-1] + bytes([real[-1] ^ 1]),
    ]
    junk += [
        bytes(MAX_MESSAGE_BYTES + 1),
        sealed(b""),
        sealed(b"\x91" * 50_000),
        sealed(b"\xdd\xff\xff\xff\xff"),
    ]
    junk += [
        stranger.message(have=-1),
        stranger.message(phrase=Phrase(1, 99)),
        stranger.message(items=[0] * 9),
    ]
    for data in junk:
        for slot in {sent.slot for sent in old}:
            town.network.relay.publish(stranger.keys.topic, slot, data)
    for sent in reversed(old):
        town.network.relay.publish(sent.topic, sent.slot, sent.data)
    town.settle()
    assert (ann.live.step, bob.live.step, ann.meeting.is_there("north")) == (2, 2, True)
    kept = [opened.content.have for opened in stranger.read(town.network.relay.kept.values())]
    assert kept == [len(ann.saved_meeting.log)] * 2, "each home has put its own message back"
    town.finish()
    assert_saved_once(ann, bob)


@pytest.mark.slow
def test_old_messages_that_reach_a_home_first_after_its_restart_do_no_harm(town):
    ann, bob = town.start_game()
    town.play(2)
    for sent in list(town.network.sent)[:6]:
        for home in (ann, bob):
            home.kill()
        town.network.relay.publish(sent.topic, sent.slot, sent.data)
        for home in (ann, bob):
            home.reopen()
        town.tick()
        assert [(home.meeting.phase, home.live.step) for home in (ann, bob)] == [("playing", 2)] * 2
        assert bob.meeting.lobby.own_seats == ("north",)
    town.finish()
    assert_saved_once(ann, bob)


@pytest.mark.slow
def test_a_stranger_cannot_pose_as_the_host(town):
    ann, bob = town.home(), town.home()
    stranger = Forger.stranger(town, ann.host())
    plan = ann.saved_meeting.door.plan
    ann.kill()
    bob.join(ann.code)
    town.settle()
    key = stranger.read(town.network.sent)[-1].key
    stranger.send(door=Door(plan, (Grant(key, ("north",), stranger.signer.seal_for(key, new_key())),)))
    stranger.signer.key = bindings.crypto_sign_seed_keypair(ann.saved_meeting.keys.signing_seed)[0]
    stranger.send(door=Door(plan))
    town.settle()
    assert (bob.meeting.phase, bob.meeting.lobby.plan) == ("looking", None)


@pytest.mark.slow
def test_a_watcher_cannot_move_speak_offer_or_stop_the_game(town):
    homes = town.start_game(allows_watchers=True)
    mover, other = town.mover_and_other()
    town.settle()
    stranger, number = Forger.stranger(town, mover.code), homes.index(mover)
    step = stranger.signed(next_step(mover, town.luck), number, mover.saved_meeting)
    offer = Offer("resign", number, step.number, 1, mover.live.seat)
    consent = Answer(offer, stranger.signer.sign("consent", offer))
    stranger.send(is_watching=True, items=(step,), offers=(offer,), answers=(consent,), phrase=Phrase(1, 0))
    town.settle()
    stranger.send(ending="disagreed", have=1, log_hash=b"another")
    stranger.post(seal(Farewell(2**50), "Ann", stranger.signer, stranger.keys.code_key))
    town.settle()
    assert (other.live.step, other.record.over, other.meeting.take_news()) == (0, None, [])
    assert other.meeting.is_there(mover.live.seat)
    town.finish()
    assert_saved_once(*homes)


@pytest.mark.slow
def test_a_player_cannot_move_out_of_turn_or_resign_or_agree_for_another(town):
    homes = town.start_game(preset_of("cutthroat"), homes=3)
    town.play(3)
    mover = town.mover()
    cheat, other = (home for home in homes if home is not mover)
    step, numbers = next_step(mover, town.luck), [homes.index(home) for home in (mover, cheat, other)]
    forger = Forger.in_place_of(town, cheat)
    at = len(forger.saved.log)
    (seat,) = other.live.local_seats
    offers = (Offer("resign", numbers[2], at, 1, seat), Offer("resign", numbers[1], at, 2, seat))
    items = [forger.signed(step, number) for number in range(4)]
    items += [*forger.saved.log, replace(forger.saved.log[-3], number=at), replace(items[0], number=2**53)]
    answers = tuple(Answer(offer, forger.signer.sign("consent", offer)) for offer in offers)
    forger.send(items=tuple(items), offers=offers, answers=answers)
    town.settle()
    assert [(home.meeting.phase, home.live.step, home.record.over) for home in (mover, other)] == [
        ("playing", 3, None)
    ] * 2
    town.play(1)
    assert_same_game(mover, other)


def undo_with(town, consents):
    """Have the writer log an undo of its own, with the consents that a function gives for that offer."""
    homes = town.start_game(short_game(discs=4))
    town.play(4)
    cheat, other = town.mover_and_other()
    cheat.meeting.offers.make("undo")
    town.settle()
    other.meeting.offers.answer(True)
    town.settle()
    forger = Forger.in_place_of(town, cheat)
    earlier = unzipped(forger.signer.decrypt(forger.saved.log_key, forger.saved.log[-1].body))
    earlier = msgspec.json.decode(msgspec.json.encode(earlier), type=Agreed)
    offer = Offer("undo", homes.index(cheat), len(forger.saved.log), 2)
    item = consents(offer, forger.signer.sign("consent", offer), earlier)
    forger.send(items=(forger.signed(item, offer.home),))
    town.settle()
    return other


@pytest.mark.slow
@pytest.mark.parametrize(
    "consents",
    [
        lambda offer, own, earlier: Agreed(offer, ()),
        lambda offer, own, earlier: Agreed(offer, (own,)),
        lambda offer, own, earlier: Agreed(offer, (own, own)),
        lambda offer, own, earlier: Agreed(
            offer,
            tuple(own if home == offer.home else consent for home, consent in enumerate(earlier.consents)),
        ),
        lambda offer, own, earlier: earlier,
        lambda offer, own, earlier: Agreed(replace(offer, kind="resign", home=1 - offer.home), (own,)),
        lambda offer, own, earlier: Agreed(replace(offer, kind="resign", home=3), ()),
    ],
    ids=["none", "one", "one twice", "one reused", "all reused", "another's resignation", "nobody's"],
)
def test_an_offer_with_a_missing_or_reused_consent_is_not_carried_out(town, consents):
    other = undo_with(town, consents)
    assert (other.meeting.phase, other.live.step, other.record.over) == ("stopped", 2, None)


def with_entry(change):
    def item(step, record):
        document = msgspec.json.decode(msgspec.json.encode(step))
        change(document["entry"])
        return zipped(document)

    return item


BAD_ITEMS = {
    "not zipped": lambda step, record: b"junk",
    "cut short": lambda step, record: zlib.compress(msgspec.json.encode(step))[:-9],
    "a bomb": lambda step, record: BOMB,
    "nested": lambda step, record: zlib.compress(b'{"type":"played","entry":' + b"[" * 400_000),
    "a new game": lambda step, record: Began(10**9, record.start),
    "a pass to nobody": lambda step, record: Passed(),
    "negative time": with_entry(lambda entry: entry["outcome"].update(took=-500)),
    "another's disc": with_entry(lambda entry: entry["outcome"].update(disc=3 - entry["outcome"]["disc"])),
    "no such seat": with_entry(lambda entry: entry["outcome"].update(seat="east")),
    "a long word": with_entry(lambda entry: entry["outcome"].update(type="chat " * 999)),
    "no ruling": with_entry(lambda entry: entry.update(ruling=None)),
    "junk tracks": with_entry(lambda entry: entry["outcome"]["motion"].update(tracks={"0": "junk"})),
}


@pytest.mark.parametrize("name", slow(*BAD_ITEMS))
def test_an_unsound_item_from_the_rightful_writer_stops_the_game_and_loses_nothing(town, name):
    homes = town.start_game()
    town.play(1)
    cheat, other = town.mover_and_other()
    item, before = BAD_ITEMS[name](next_step(cheat, town.luck), cheat.record), other.record
    forger = Forger.in_place_of(town, cheat)
    forger.send(items=(forger.signed(item, homes.index(cheat)),))
    town.settle(1)
    assert (other.meeting.phase, other.saved_games) == ("stopped", [before])
    assert len(other.meeting.reason) < 400


BAD_REQUESTS = [
    zipped([]),
    zipped([{}] * 4),
    zipped([{"name": "x" * 1000}]),
    zipped([{"name": "Bob\nAnn"}]),
    zipped([{"name": "\x01red\x01Bob\u202e"}]),
    zipped([{"name": "\ud800"}]),
    zipped([{"name": {"template": "{0.__class__}", "arguments": {}}}]),
    zipped([{"level": "../../bot"}]),
    zipped([{"person": "a1" * 8}]),
    zlib.compress(b"[" + b"{}," * 300_000 + b"{}]", 9),
    zlib.compress(b'[{"x":' + b"[" * 900_000, 9),
]


@pytest.mark.slow
def test_a_request_with_unsound_players_makes_no_caller_and_an_odd_name_stays_text(town):
    ann = town.home()
    ann.host()
    town.settle()
    for request in [*BAD_REQUESTS, zipped([{"name": "{name} %s <b>"}])]:
        Forger.stranger(town, ann.code).send(request=request, fingerprints=FITTING)
    town.settle(1)
    assert [caller.name for caller in ann.meeting.lobby.callers] == ["{name} %s <b>"]


@pytest.mark.slow
def test_a_caller_whose_key_nothing_can_be_sealed_for_is_no_caller(town):
    ann = town.home()
    stranger = Forger.stranger(town, ann.host())
    town.settle()
    # This key has a part of order 2, which every other signature hides.
    order_two = (2**255 - 20).to_bytes(32, "little")
    secret = bindings.crypto_core_ed25519_scalar_reduce(os.urandom(64))
    key = bindings.crypto_core_ed25519_add(bindings.crypto_scalarmult_ed25519_base_noclamp(secret), order_two)

    def sign(purpose, *parts):
        text = msgspec.msgpack.encode((stranger.keys.topic.encode(), purpose, parts))
        while True:
            nonce = bindings.crypto_core_ed25519_scalar_reduce(os.urandom(64))
            point = bindings.crypto_scalarmult_ed25519_base_noclamp(nonce)
            digest = bindings.crypto_core_ed25519_scalar_reduce(
                bindings.crypto_hash_sha512(point + key + text)
            )
            product = bindings.crypto_core_ed25519_scalar_mul(digest, secret)
            if digest[0] % 2 == 0:
                return point + bindings.crypto_core_ed25519_scalar_add(nonce, product)

    stranger.signer.key, stranger.signer.sign = key, sign
    assert stranger.signer.is_signed(key, sign("test"), "test")
    stranger.send(request=zipped([{"name": "Mallory"}]), fingerprints=FITTING)
    town.settle(1)
    for caller in ann.meeting.lobby.callers:
        ann.meeting.lobby.admit(caller)
    assert ann.meeting.lobby.open_seats == ("north",)


BAD_PLANS = {
    "three seats": lambda plan: plan["players"].update(up={}),
    "no such open seat": lambda plan: plan.update(open_seats=["west"]),
    "a seat open twice": lambda plan: plan.update(open_seats=["north", "north"]),
    "best of 4": lambda plan: plan.update(best_of=4),
    "a long name": lambda plan: plan["players"]["south"].update(name="x" * 1000),
    "a long title": lambda plan: plan["preset"].update(title="x" * 900_000),
    "a long summary": lambda plan: plan["preset"].update(summary="x" * 900_000),
    "many modifiers": lambda plan: plan["preset"].update(modifiers={f"m{n}": {} for n in range(3000)}),
    "a huge board": lambda plan: plan["preset"]["board"].update(surface_radius=1e300),
    "a board inside out": lambda plan: plan["preset"]["board"].update(surface_radius=1),
}


@pytest.mark.slow
def test_a_plan_that_is_not_sound_is_never_shown(town):
    ann, bob = town.home(), town.home()
    ann.host()
    town.settle()
    forger = Forger.in_place_of(town, ann)
    town.network.relay.wipe()
    bob.join(ann.code)
    town.settle()
    shown, packed = [], {"a bomb": BOMB, "junk": b"junk"}
    for name, change in BAD_PLANS.items():
        change(plan := unzipped(forger.saved.door.plan))
        packed[name] = zipped(plan)
    for name, plan in packed.items():
        forger.send(door=Door(plan))
        town.tick()
        if bob.meeting.lobby.plan:
            shown.append(name)
            bob.leave()
            bob.join(ann.code)
            town.settle()
    assert shown == []
    forger.send()
    town.tick()
    assert bob.meeting.lobby.plan.preset == short_game()


@pytest.mark.slow
def test_a_host_cannot_begin_another_game_than_the_one_that_was_offered(town):
    ann, bob = town.home(), town.home()
    ann.host()
    bob.join(ann.code)
    town.settle()
    bob.close()
    ann.meeting.lobby.admit(ann.meeting.lobby.callers[0])
    town.settle()
    forger = Forger.in_place_of(town, ann)
    seated = unzipped(forger.signer.decrypt(forger.saved.log_key, forger.saved.log[0].body))
    seated["plan"]["preset"]["options"]["head_start"] = [7, 0]
    town.network.relay.wipe()
    bob.reopen()
    town.settle()
    forger.send(items=(forger.signed(zipped(seated), 0, replace(forger.saved, log=())),))
    town.settle()
    assert (bob.meeting.phase, bob.saved_meeting.log) == ("stopped", ())


@pytest.mark.slow
def test_thousands_of_strangers_fill_no_memory_and_the_game_still_ends(town):
    ann, bob, cleo = town.home(), town.home(), town.home()
    ann.host(
        preset_of("cutthroat", "target=5", "discs_per_side=3"),
        [Player(name="Ann"), FRIEND, FRIEND],
        allows_watchers=True,
    )
    town.admit(ann, bob)
    town.settle()
    keys = Forger.stranger(town, ann.code).keys

    def flood(count):
        for number in range(count):
            request = BAD_REQUESTS[-2] if number % 10 == 0 else zipped([{"name": f"Stranger {number}"}])
            stranger = Forger(town, replace(keys, signing_seed=new_key()))
            stranger.send(request=request, fingerprints=FITTING, is_watching=number % 2 == 0)
            if number % 100 == 99:
                town.tick()
                town.network.sent.clear()  # the test's own copies of the messages are not the homes' memory
        gc.collect()
        return tracemalloc.get_traced_memory()

    tracemalloc.start()
    try:
        (before, _), (after, peak) = flood(200), flood(2000)
    finally:
        tracemalloc.stop()
    assert (after - before < 50_000, peak - before < 500_000) == (True, True), (after - before, peak - before)
    assert len(ann.meeting.lobby.callers) <= MAX_STRANGERS
    assert bob.meeting.lobby.is_admitted
    cleo.join(ann.code)
    town.settle()
    ann.meeting.lobby.admit(next(caller for caller in ann.meeting.lobby.callers if caller.name == "Cleo"))
    flood(100)
    town.finish()
    assert_saved_once(ann, bob, cleo)
