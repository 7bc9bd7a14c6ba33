"""A rule card's loop shows the pieces and the markers as they are before its shot, and after it."""

import math

from msgspec.structs import replace

from crokinole import BOARD, Disc, Look, Marker, Motion, Pick, Ruling, Shoot, Shot, ShotOutcome, deal
from crokinole.app.menus.diagram import Diagram
from crokinole.app.menus.reel import Reel
from crokinole.app.ui.canvas import Rect
from crokinole.exercises.rule_cards import RuleCard
from crokinole.play.record import Entry


class Paper:
    """A canvas that notes each circle's colour, middle and width, and each word."""

    def __init__(self):
        self.circles, self.words = [], []

    def box(self, rect, colour, radius, rim="", rim_width=1):
        self.circles.append((colour, rim, tuple(map(round, rect.middle)), rect.width))

    def text(self, text, *place, **how):
        self.words.append(text)

    def picture(self, *what):
        pass

    def measure(self, *what):
        return 20


class RingsRoundPosts:
    def markers(self, state):
        return [Marker(post, "#008000") for post in state.posts]


def one_point_to_a_millimetre():
    half, paper = BOARD.rail_radius + 16, Paper()
    return paper, Diagram(paper, Rect(-half, -half, 2 * half, 2 * half), BOARD, Look())


def test_posts_markers_and_sizes_are_those_before_the_shot_and_then_those_after_it():
    start = replace(deal({"south": 0, "north": 1}, [1, 1]), discs=(Disc(0, 0),)).with_posts([(150, 0)])
    after = start.with_discs([Disc(0, 0, radius=25)]).with_posts([(-150, 0)])
    outcome = ShotOutcome("south", 0, Shot(speed=1), Motion((Disc(0, 0).set_down(0, -60),), 1.0))
    entry = Entry(asked=Shoot((Pick("south", 0),)), outcome=outcome, ruling=Ruling(True, ""), state=after)
    reel = Reel(RuleCard("", "", start, (entry,)), RingsRoundPosts())
    for time, post, radius, words in ((0, (150, 0), 15.875, []), (math.inf, (-150, 0), 25, ["Back in hand"])):
        paper, diagram = one_point_to_a_millimetre()
        reel.draw(diagram, time)
        assert [at for colour, _, at, _ in paper.circles if colour == Look().post_colour] == [post]
        assert [at for _, rim, at, _ in paper.circles if rim == "#008000"] == [post]
        widths = [width for colour, _, _, width in paper.circles if colour == Look().sides[0].colour]
        assert (widths, paper.words) == ([2 * radius + 1], words)  # with its edge


def test_a_diagram_has_the_value_of_the_hole_only_if_it_is_unusual():
    for values, words in (((20, 15, 10, 5), ["15", "10", "5"]), ((100, 0, 7, 9), ["0", "7", "9", "100"])):
        paper, diagram = one_point_to_a_millimetre()
        diagram.draw_values(values)
        assert paper.words == words
