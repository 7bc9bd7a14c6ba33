"""This module renders messages in the player's language, through gettext."""

import gettext
import struct
import sys
from collections.abc import Callable
from pathlib import Path

from crokinole.files.folders import home
from crokinole.messages import Message, fill_in, msg


class Translator:
    """A `Translator` renders messages in the language that gettext finds in the environment.

    A package's catalogue is `locale/LANGUAGE/LC_MESSAGES/PACKAGE.mo`, in the user's folder or else in the
    package. A message with no translation is shown in English.
    """

    def __init__(self, warn: Callable[[str], object]) -> None:
        """Start with no catalogue loaded. `warn` is told about a catalogue that cannot be read."""
        self._warn = warn
        self._catalogues = {"": gettext.NullTranslations()}

    def render(self, text: str) -> str:
        """Return a message as plain text in the player's language. Other text comes back unchanged."""
        if not isinstance(text, Message):
            return text
        if text.domain not in self._catalogues:
            self._catalogues[text.domain] = self._load_catalogue(text.domain)
        catalogue = self._catalogues[text.domain]
        if text.plural:
            template = catalogue.ngettext(text.template, text.plural, int(text.arguments["count"]))
        else:
            # A catalogue keeps its header as the translation of "".
            template = text.template and catalogue.gettext(text.template)
        return fill_in(template, text.arguments, self.render)

    def _load_catalogue(self, domain: str) -> gettext.NullTranslations:
        """Return the gettext translations of the package named `domain`, which may be empty."""
        # A record can name any domain, so only a package that is already imported counts.
        module_file = getattr(sys.modules.get(domain), "__file__", None)
        for folder in (home(), Path(module_file).parent) if module_file else ():
            if path := gettext.find(domain, folder / "locale"):
                try:
                    with Path(path).open("rb") as file:
                        return gettext.GNUTranslations(file)
                except (OSError, ValueError, LookupError, struct.error):
                    self._warn(msg("The translation in {path} is damaged, so it is not used.", path=path))
        return gettext.NullTranslations()
