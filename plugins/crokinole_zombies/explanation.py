"""This module puts the rules of Zombies in a player's words, as a game's options make them."""


def explained(nights: int, waves: int, max_incoming: int, own_heroes: bool) -> str:
    """Return the paragraphs of the Rules page."""
    partners = "Each has heroes of their own colour." if own_heroes else "They share the heroes."
    paragraphs = (
        f"A game is {_counted(nights, 'night')}, and a night is {_counted(waves, 'wave')}. In a wave, the "
        f"dice bring at most {_counted(max_incoming, 'zombie')} out of the gutter, you take two shots, and "
        "then every zombie walks one ring nearer the hole. From the 15 it climbs into the zombies' bowl, "
        "for 20.",
        "Shoot a hero from your hand, or lift the one nearest the centre, or take one from your bowl and "
        "give up its 20. A hero in the gutter stays there, night after night, until a 20 saves it. A zombie "
        "in the gutter may come again; one that you knock into the hole is a 20 for the zombies.",
        "After a night's last wave both sides count: the higher earns 2 points, and a tie 1 each. If a shot "
        "is due and every hero is in the gutter, this night and all the rest are lost. The side with more "
        "points at the end wins.",
        f"Partners take one shot each, in the order they choose. {partners}",
        "Zombies Crokinole was published on wiki.jadetimber.com.",
    )
    return "\n\n".join(paragraphs)


def _counted(number: int, noun: str) -> str:
    return f"one {noun}" if number == 1 else f"{number} {noun}s"
