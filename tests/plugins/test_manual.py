"""The players' manual keeps up with the plugins."""

from pathlib import Path

import pytest

from crokinole.catalogue.preset import variant_fields
from crokinole.files.fields import as_toml
from rules.builders import registry

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("name", ["classic", "tournament", "one-cheek", "shot-clock", "zombies"])
def test_it_gives_every_option_with_its_default_and_every_preset(name):
    manual = "".join((DOCS / page).read_text("utf-8") for page in ("rules.md", "zombies.md")).replace("`", "")
    variant = (registry().games | registry().modifiers)[name]
    for key, field in variant_fields(variant).items():
        default = None if field.optional and field.default == "" else field.default
        assert f"| {key} | {'unset' if default is None else as_toml(default)} |" in manual
    assert [preset for preset in variant.presets if preset not in manual] == []
