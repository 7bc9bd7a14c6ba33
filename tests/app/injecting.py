"""xdotool's commands, carried out on a window's own input device with no X server in between.

The device is given what Panda3D's X11 window would give it, so the game's `Controls` reads both alike.
test_desktops.py holds the two to that.
"""

from string import ascii_lowercase, ascii_uppercase

from panda3d.core import ButtonRegistry

_MOUSE_BUTTONS = {"1": "mouse1", "2": "mouse2", "3": "mouse3", "4": "wheel_up", "5": "wheel_down"}
# X's name for a key: Panda3D's name for it, and the character that it types.
_NAMED_KEYS = {
    "space": ("space", " "),
    "Return": ("enter", "\r"),
    "Escape": ("escape", "\x1b"),
    "Tab": ("tab", "\t"),
    "BackSpace": ("backspace", "\b"),
    "Delete": ("delete", "\x7f"),
    "Prior": ("page_up", ""),
    "Next": ("page_down", ""),
    "Home": ("home", ""),
    "End": ("end", ""),
    **{side: (f"arrow_{side.lower()}", "") for side in ("Left", "Right", "Up", "Down")},
    **{f"F{number}": (f"f{number}", "") for number in range(1, 13)},
}
_MODIFIERS = {"shift": "shift", "ctrl": "control", "alt": "alt"}
# What each key of an American keyboard types with Shift.
_SHIFTED = dict(
    zip(ascii_lowercase + "`1234567890-=[]\\;',./", ascii_uppercase + '~!@#$%^&*()_+{}|:"<>?', strict=True)
)
_UNSHIFTED = {shifted: key for key, shifted in _SHIFTED.items()}
_COMMANDS = {
    *("key", "keydown", "keyup", "type"),
    *("click", "mousedown", "mouseup", "mousemove", "mousemove_relative"),
}


class Injector:
    """Stands in for the mouse and the keyboard."""

    def __init__(self, window):
        self._window, self._device = window, window.get_input_device(0)
        self._pointer = (0, 0)  # in the window
        self._held = set()

    def run(self, words):
        """Carry out a chain of xdotool's commands."""
        words = [str(word) for word in words]
        while words:
            command, options, arguments = words.pop(0), {}, []
            assert command in _COMMANDS, f"xdotool's {command!r} needs real input: see use_real_input"
            while words and words[0].startswith("--") and (option := words.pop(0)) != "--":
                options[option] = words.pop(0)
            while words and (command == "type" or words[0] not in _COMMANDS):
                arguments.append(words.pop(0))
            for _ in range(int(options.get("--repeat", 1))):
                getattr(self, f"_{command}")(*arguments)

    def _mousemove(self, x, y):
        place, screen = self._window.get_properties(), self._window.get_pipe()
        self._pointer = (
            min(max(int(x), 0), screen.get_display_width() - 1) - place.get_x_origin(),
            min(max(int(y), 0), screen.get_display_height() - 1) - place.get_y_origin(),
        )
        self._report_pointer()

    def _mousemove_relative(self, right, down):
        place, (x, y) = self._window.get_properties(), self._pointer
        self._mousemove(place.get_x_origin() + x + int(right), place.get_y_origin() + y + int(down))

    def _mousedown(self, number):
        self._press(_MOUSE_BUTTONS[number])

    def _mouseup(self, number):
        self._release(_MOUSE_BUTTONS[number])

    def _click(self, number):
        self._mousedown(number)
        self._mouseup(number)

    def _keydown(self, *chords):
        for chord in chords:
            for key, character in _keys_of(chord):
                typed = _SHIFTED.get(character, character) if "shift" in self._held else character
                if "control" in self._held and typed.isalpha():
                    typed = chr(ord(typed) % 32)
                self._press(key, typed)

    def _keyup(self, *chords):
        for chord in chords:
            for key, _ in _keys_of(chord):
                self._release(key)

    def _key(self, *chords):
        for chord in chords:
            self._keydown(chord)
            self._keyup(chord)

    def _type(self, text):
        for character in text:
            if character.isascii():
                self._key({" ": "space", "\n": "Return", "\t": "Tab"}.get(character, character))
            else:
                self._device.keystroke(ord(character))

    def _press(self, button, typed=""):
        self._report_pointer()
        if typed:
            self._device.keystroke(ord(typed))
        for handle in _handles_of(button):
            self._device.button_down(handle)
        self._held.add(button)

    def _release(self, button):
        if button in self._held:  # X sends nothing for a button that is up already
            self._report_pointer()
            for handle in _handles_of(button):
                self._device.button_up(handle)
            self._held.remove(button)

    def _report_pointer(self):
        self._device.set_pointer_in_window(*self._pointer)


def _keys_of(chord):
    """Return each key of a chord such as "ctrl+a", as Panda3D's name for it and the character it types."""
    keys = []
    for name in [chord] if len(chord) == 1 else chord.split("+"):
        if name in _MODIFIERS:
            keys.append((_MODIFIERS[name], ""))
        elif name in _UNSHIFTED:
            keys += [("shift", ""), (_UNSHIFTED[name], name)]
        elif len(name) == 1:
            keys.append((name, name))
        else:
            assert name in _NAMED_KEYS, f"add the key {name!r} to _NAMED_KEYS, or see use_real_input"
            keys.append(_NAMED_KEYS[name])
    return keys


def _handles_of(button):
    """Return Panda3D's handles for a button. A modifier is reported both as such and as the left one."""
    names = [button, f"l{button}"] if button in _MODIFIERS.values() else [button]
    return [ButtonRegistry.ptr().find_button(name) for name in names]
