"""Whatever is installed, edited and removed, only a thing's own gallery replaces it unasked."""

import shutil

import pytest
from hypothesis import settings, strategies
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from catalogue.kit import run
from crokinole.errors import BadInput
from crokinole.install.gallery import read_gallery
from crokinole.install.progress import Progress
from crokinole.install.receipts import Holdings, uninstall
from crokinole.install.sources import download_entry, install_source
from install.serving import PRESET, published

GALLERIES = strategies.sampled_from(["one", "two"])


@pytest.mark.slow
def test_receipts_follow_a_simple_model(tmp_path, home):
    path = home / "presets" / "short.toml"

    class Machine(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            shutil.rmtree(home, ignore_errors=True)
            self.editions, self.listed = {"one": 0, "two": 0}, {}
            self.text = self.origin = self.as_installed = None
            for name in self.editions:
                self.publish(name)

        def offered(self, name):
            return f"{PRESET}# {name} {self.editions[name]}"

        @rule(name=GALLERIES)
        def publish(self, name):
            self.editions[name] += 1
            out = published(tmp_path / name, short=self.offered(name))
            (self.listed[name],) = read_gallery(out / "gallery.json").listed

        @rule(name=GALLERIES, replace=strategies.booleans())
        def install(self, name, replace):
            download = download_entry(self.listed[name], Progress())
            if replace or not self.text or (self.origin, self.as_installed) == (name, self.text):
                install_source(download, replace)
                self.origin, self.text, self.as_installed = name, self.offered(name), self.offered(name)
            else:
                with pytest.raises(BadInput, match="Nothing was changed"):
                    install_source(download)

        @rule()
        def write_by_hand(self):
            path.parent.mkdir(parents=True, exist_ok=True)
            self.text = f"{PRESET}# my own"
            path.write_text(self.text)

        @precondition(lambda self: self.text)
        @rule(by_card=strategies.booleans())
        def remove(self, by_card):
            if by_card and self.origin:
                uninstall(Holdings().receipt_of(self.listed[self.origin]))
            else:
                assert run("plugins", "remove", "short").status == 0
            self.text = self.origin = None

        @invariant()
        def agrees(self):
            assert (path.read_text() if path.exists() else None) == self.text
            holdings = Holdings()
            for name, listed in self.listed.items():
                expected = "taken" if self.text else "available"
                if name == self.origin:
                    expected = "installed" if self.as_installed == self.offered(name) else "update"
                assert holdings.status(listed) == expected

    quick = settings(max_examples=8, stateful_step_count=12, derandomize=True, deadline=None, database=None)
    run_state_machine_as_test(Machine, settings=quick)
