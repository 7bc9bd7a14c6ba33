"""What leaves a home: as a relay sees it, as somebody with the code does, and as a friend does."""

import base64
import time
import zlib

import msgspec
import pytest

from crokinole.catalogue.library import find_preset
from crokinole.distance.bulletins import Bulletin
from crokinole.play.record import Player
from crokinole.storage.settings import Settings, save_settings
from distance.forging import Forger, unzipped
from distance.homes import FRIEND, Town, short_game
from rules.builders import registry

pytestmark = pytest.mark.slow

SEED = 918273645


@pytest.fixture
def town(tmp_path):
    with Town(tmp_path, seed=None) as town:
        yield town


def everything_sent(town, host):
    """Every message with each of its layers taken off, as only a player could."""
    reader, log_key, parts = Forger.stranger(town, host.code), host.saved_meeting.log_key, []
    for sent in town.network.sent:
        if not sent.data:
            continue
        parts.append(reader.signer.decrypt(reader.keys.code_key, sent.data))
        (opened,) = reader.read([sent])
        if isinstance(bulletin := opened.content, Bulletin):
            packed = [bulletin.request, bulletin.door and bulletin.door.plan]
            packed += [reader.signer.decrypt(log_key, item.body) for item in bulletin.items]
            parts += map(zlib.decompress, filter(None, packed))
    return b"\n".join(parts)


def spellings(secret):
    """The ways in which JSON or MessagePack could hold a value."""
    if isinstance(secret, bytes):
        return [secret, secret.hex().encode(), base64.b64encode(secret)]
    return [str(secret).encode(), msgspec.msgpack.encode(secret)[1:]]


@pytest.fixture
def far_east(monkeypatch):
    if not hasattr(time, "tzset"):
        yield
        return
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "KTM-05:45")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    "rules",
    [
        'game = "zombies"\n[options]\nnights = 1\nwaves = 2',
        'game = "tournament"\n[options]\nrounds = 1\ndiscs_per_side = 2',
    ],
)
def test_no_seed_secret_path_or_setting_is_sent_and_the_relay_reads_nothing(town, far_east, rules):
    ann, bob = town.home(), town.home()
    with ann.at_home():
        assert not save_settings(Settings(quality="medium", pace="quick"))
    (path := ann.folder / "private-file.toml").write_text(f'title = "Kitchen rules"\n{rules}')
    people = [
        Player(name="Annabel", person="a1" * 8, form=0.3141),
        Player(name="Roberto", person="b2" * 8, form=0.2718),
    ]
    ann.host(find_preset(str(path), registry()), [people[0], FRIEND], seed=SEED)
    town.admit(ann, bob, people[1:])
    town.finish()
    sent = everything_sent(town, ann)
    readable = [b"Annabel", b"Roberto", b"Kitchen rules", b'"along"', b"south"]
    assert all(word in sent for word in readable)
    secrets = [
        SEED,
        "a1" * 8,
        "b2" * 8,
        '"form":0.31',
        '"form":0.27',
        "private-file",
        town.folder.name,
        "+05:45",
        "KTM-",
        "medium",
    ]
    secrets += [ann.code, "127.0.0.1", "quality", ann.saved_meeting.log_key]
    for home in (ann, bob):
        saved = home.saved_meeting
        secrets += [saved.luck, saved.keys.signing_seed, home.live.game._secret_seed]
    assert [secret for secret in secrets if any(spelt in sent for spelt in spellings(secret))] == []
    assert (bob.record.seed, bob.record.players["south"].person, bob.record.players["north"].person) == (
        0,
        "",
        "b2" * 8,
    )
    for home in (ann, bob):
        assert [player.form for player in home.record.players.values()] == [0.3, 0.25]
    seen = b"\n".join(f"{sent.topic}/{sent.slot}".encode() + sent.data for sent in town.network.sent)
    assert [word for word in (*readable, ann.code.encode()) if word in seen] == []
    assert len(zlib.compress(b"".join(sent.data for sent in town.network.sent))) > sum(
        len(sent.data) for sent in town.network.sent
    )


def test_somebody_with_only_the_code_cannot_read_the_log_until_watching_is_allowed(town):
    ann, _ = town.start_game()
    town.play(2)
    reader = Forger.stranger(town, ann.code)
    bulletins = [opened.content for opened in reader.read(town.network.sent)]
    item, door = next(bulletin.items[0] for bulletin in bulletins if bulletin.items), ann.saved_meeting.door
    assert not any(bulletin.door and bulletin.door.log_key for bulletin in bulletins)
    with pytest.raises(ValueError, match="cannot be decrypted"):
        reader.signer.decrypt(reader.keys.code_key, item.body)
    with pytest.raises(ValueError, match="cannot be decrypted"):
        reader.signer.unseal(door.grants[0].sealed_log_key)
    ann.meeting.lobby.allow_watchers(True)
    town.settle()
    door = [opened.content.door for opened in reader.read(town.network.sent) if opened.content.door][-1]
    assert unzipped(reader.signer.decrypt(door.log_key, item.body))["type"] == "seated"


def test_each_home_has_luck_of_its_own_for_each_game(town):
    homes = town.start_game(short_game(discs=1), best_of=3)
    town.finish()
    lucks = [live.game._secret_seed for home in homes for live in home.meeting.games]
    assert len(set(lucks)) == 4
    assert max(lucks) > 2**55
    assert [live.game.record.seed for home in homes for live in home.meeting.games] == [0] * 4


def test_an_undo_draws_the_same_luck_again_even_after_a_restart(town):
    homes = town.start_game(short_game(modifiers=("one-cheek",)))
    mover = town.mover()
    drawn = [mover.live.game.luck(purpose).random() for purpose in ("aim", "dice")]
    town.play(1)
    mover.meeting.offers.make("undo")
    town.settle()
    town.mover().meeting.offers.answer(True)
    town.settle()
    mover.kill()
    mover.reopen()
    assert town.mover() is mover
    for home in homes:
        again = [home.live.game.luck(purpose).random() for purpose in ("aim", "dice")]
        assert (again == drawn) == (home is mover)
