"""This module puts the rules of Zombies in a player's words, as a game's options make them."""

from crokinole import Messages, join_text

words = Messages(__name__)


def explain_rules(nights: int, waves: int, max_incoming: int, hole: int, own_heroes: bool) -> str:
    """Return the paragraphs of the Rules page for a game of Zombies with these options.

    `hole` is what a disc counts in the hole or in a bowl.
    """
    course = (
        words.plural("A game is one night.", "A game is {count} nights.", nights),
        words.plural("A night is one wave.", "A night is {count} waves.", waves),
        words.plural(
            "In a wave, the dice bring at most one zombie out of the gutter, you take two shots, and then "
            "every zombie walks one ring nearer the hole.",
            "In a wave, the dice bring at most {count} zombies out of the gutter, you take two shots, and "
            "then every zombie walks one ring nearer the hole.",
            max_incoming,
        ),
        words.msg("From the inner ring it climbs into the zombies' bowl, for {points}.", points=hole),
    )
    shooting = words.msg(
        "Shoot a hero from your hand, or lift the one nearest the centre, or take one from your bowl and "
        "give up its {points}. A hero in the gutter stays there, night after night, until a 20 saves it. A "
        "zombie in the gutter may come again; one that you knock into the hole is a 20 for the zombies.",
        points=hole,
    )
    scoring = words.msg(
        "After a night's last wave both sides count: the higher earns 2 points, and a tie 1 each. If a shot "
        "is due and every hero is in the gutter, this night and all the rest are lost. The side with more "
        "points at the end wins."
    )
    partners = (
        words.msg("Partners take one shot each, in the order they choose."),
        words.msg("Each has heroes of their own colour.")
        if own_heroes
        else words.msg("They share the heroes."),
    )
    credit = words.msg("Zombies Crokinole was published on wiki.jadetimber.com.")
    return join_text("\n\n", [join_text(" ", course), shooting, scoring, join_text(" ", partners), credit])
