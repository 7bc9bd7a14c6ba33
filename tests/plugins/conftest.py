import importlib

import pytest

from catalogue.kit import ROOT, forget


@pytest.fixture
def example(monkeypatch):
    def load(name):
        monkeypatch.syspath_prepend(ROOT / "plugins" / "examples" / name / "src")
        package = f"crokinole_{name.replace('-', '_')}"
        forget(monkeypatch, package)
        return importlib.import_module(package)

    return load
