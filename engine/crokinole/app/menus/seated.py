"""This module works out what each seat's card says in New game, and what pressing it does."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crokinole.app.aiming.devices import devices_of
from crokinole.app.menus.person_rows import ABOUT_HANDS, device_names
from crokinole.app.menus.plan import Plan
from crokinole.app.menus.portrait_rows import about_bot, about_computer, stars_of
from crokinole.app.menus.seat_cards import SeatCard, Swatch
from crokinole.app.preferences import Preferences
from crokinole.app.ui import badges
from crokinole.app.ui.rows import Button
from crokinole.look import Drawing
from crokinole.messages import join_text, msg
from crokinole.play.characters import character, character_at
from crokinole.play.record import HUMAN, Player
from crokinole.play.stroke import Hand
from crokinole.rules.colours import COLOURS, nearest_colour_id, reserved_colours
from crokinole.shots import SEAT_NAMES

ABOUT_A_FRIEND: Final = msg("A friend plays from their own computer, with a code that you send them.")
_HANDS: Final[dict[Hand, str]] = {
    "exact": msg("Exact hand"),
    "easy": msg("Easy hand"),
    "real": msg("Real hand"),
}


def seat_cards(
    plan: Plan,
    preferences: Preferences,
    pads: int,
    open_seat: Callable[[str], object],
    choose_colour: Callable[[str, str], object],
) -> list[SeatCard]:
    """Return a card for each seat, with partners next to each other. `pads` gamepads are connected."""
    seats, players = plan.openings[plan.count].seats, plan.players(preferences.player)
    figures, look, cards = preferences.figures(players), plan.look, []
    for seat in sorted(seats, key=seats.__getitem__):
        player, livery, opener = players[seat], look.livery(seats[seat], seat), partial(open_seat, seat)
        swatches = _swatches(plan, seat, livery.colour, partial(choose_colour, seat))
        chosen = next((index for index, swatch in enumerate(swatches) if swatch.is_chosen), -1)
        about: str = msg("Pick a colour for these discs.")
        colour = Button(livery.name, swatches[(chosen + 1) % len(swatches)].action, help=about)
        figure = None if player.elsewhere else figures[seat]
        card = partial(SeatCard, figure, livery, colour=colour, swatches=swatches)
        if player.elsewhere:
            about = join_text(" ", [_role(plan, seat), ABOUT_A_FRIEND])
            button, chip = (Button(label, opener, help=about) for label in (msg("A friend"), msg("By code")))
            cards.append(card(msg("Elsewhere"), button, chip))
            continue
        if player.level != HUMAN:
            computer = character_at(players, seat)
            bot = plan.registry.bots.get(player.level)
            about = join_text(
                " ", [_role(plan, seat), about_bot(bot) if bot else about_computer(player.level)]
            )
            button = Button(computer.name, opener, help=about)
            if bot:
                caption = msg("Bot · {level} hand", level=character(bot.hand).title)
                cards.append(card(caption, button, button, stars=stars_of(bot.hand)))
            else:
                cards.append(card(computer.title, button, button, stars=stars_of(player.level)))
            continue
        is_alone = len(plan.people) == 1
        about = msg("Choose a name, a portrait and a hand, or give the seat to a friend or the computer.")
        button = Button(player.name or (msg("You") if is_alone else SEAT_NAMES[seat]), opener, help=about)
        if is_alone:
            cards.append(card(SEAT_NAMES[seat], button, _hand_chip(preferences, seat, player)))
        else:
            chip, icon = _device_chip(preferences, seat, plan.people, pads)
            cards.append(card(_HANDS[player.hand or "real"], button, chip, icon=icon))
    return cards


def _role(plan: Plan, seat: str) -> str:
    """Return a sentence that calls the player at `seat` the partner or opponent of those here, or else ""."""
    seats = plan.openings[plan.count].seats
    peoples_sides = {seats[person] for person in plan.people}
    if peoples_sides == {seats[seat]}:
        return msg("Your partner.")
    return msg("Your opponent.") if peoples_sides and seats[seat] not in peoples_sides else ""


def _swatches(plan: Plan, seat: str, present: str, choose: Callable[[str], object]) -> list[Swatch]:
    """Return the colours that the discs of `seat` can have. The game's own stands for the nearest of them."""
    state, look = plan.openings[plan.count], plan.looks[plan.count]
    usual = look.livery(state.seats[seat], seat).colour
    paints = COLOURS | {nearest_colour_id(usual): usual}
    reserved, chosen = reserved_colours(look, state) - {nearest_colour_id(usual)}, nearest_colour_id(present)
    return [
        Swatch(paint, colour == chosen, partial(choose, colour))
        for colour, paint in paints.items()
        if colour not in reserved
    ]


def _hand_chip(preferences: Preferences, seat: str, player: Player) -> Button:
    """Return the button that names a person's hand, and goes on to the next."""
    hands, hand = list(_HANDS), player.hand or "real"
    choose = partial(preferences.choose, seat, player.name, hands[hands.index(hand) - 1])
    return Button(_HANDS[hand], choose, help=ABOUT_HANDS[hand])


def _device_chip(preferences: Preferences, seat: str, people: list[str], pads: int) -> tuple[Button, Drawing]:
    """Return the button that names what a person shoots with and goes on to the next device, and its icon."""
    names = device_names(pads)
    devices, claimed = list(names), preferences.claims.get(seat, "")
    following = devices[(devices.index(claimed) + 1 if claimed in names else 1) % len(devices)]
    # Somebody who claimed nothing may have been left only one device.
    usable = devices_of(seat, people, preferences.claims, pads)
    held = usable[0] if len(usable) == 1 else ""
    about = msg("What this player shoots with. Press to change it.")
    button = Button(names[held], partial(_claim_next, preferences, seat, following, people), help=about)
    return button, badges.device_icon(held)


def _claim_next(preferences: Preferences, seat: str, device: str, people: list[str]) -> None:
    """Give `seat` that device. With none, the people all go back to sharing."""
    for person in [seat] if device else people:
        preferences.claim(person, device)
