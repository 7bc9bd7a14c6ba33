"""The printed page and the workbook, read back."""

import csv
from html.parser import HTMLParser

import openpyxl
import pytest

from club.kit import Club

AWKWARD = ["=1+1", "<script>x</script>", "<r><t>y</t></r>", "{=A1}", "http://a.b", "007", "{{ 7*7 }}"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts += filter(None, [data.strip()])

    def after(self, heading, count):
        first = self.texts.index(heading) + 1
        return self.texts[first : first + count]


def export(club, tmp_path):
    assert club.run("--html", tmp_path / "n.html", "--xlsx", tmp_path / "n.xlsx").status == 0
    return Page(tmp_path / "n.html"), openpyxl.load_workbook(tmp_path / "n.xlsx")


def rows(sheet):
    return [[cell for cell in row if cell is not None] for row in sheet.values]


@pytest.fixture
def finished(tmp_path):
    club = Club(tmp_path, head='playoff = 4\nthird_place = true\nleague = "Winter"\ntables = 2')
    club.after("A,B,7,1,5,2", "AC", "AD", "BC", "BD", "CD", "DA", "BC", "B,D,5,3,0,0", "CA")
    return export(club, tmp_path)


def test_the_page_has_every_part_and_needs_no_other_file(finished):
    page, _ = finished
    assert page.after("Final places", 4) == ["B", "D", "C", "A"]
    assert page.after("The final", 4) == ["B", "5", "D", "3"]
    assert page.after("Cross-table", 11)[5:] == ["1", "A", "•", "7–1", "6–2", "6–2"]
    assert {
        "League: Winter",
        "Schedule · friday",
        "Score cards · friday",
        "Round 5 · Third place · The final",
    } <= set(page.texts)
    assert not page.tags & {"script", "link", "img"}
    assert not page.attributes & {"src", "href"}


def test_the_workbook_has_the_same_with_numbers_as_numbers(finished):
    _, book = finished
    assert book.sheetnames == [
        "Final places",
        "Standings",
        "Playoff",
        "Cross-table",
        "League",
        "Schedule",
        "Score cards",
    ]
    assert rows(book["Final places"])[4:8] == [[1, "B"], [2, "D"], [3, "C"], [4, "A"]]
    assert [1, "A", 3, 19, 6.33, 5] in rows(book["Standings"])
    assert ["The final", "B", "D", 5, 3, "B"] in rows(book["Playoff"])
    assert [1, "B", 4, 1, 1, 4] in rows(book["League"])
    assert [3, 2, "A", 1, 7, 2] in rows(book["Score cards"])


def test_names_stay_text_in_both(tmp_path):
    page, book = export(Club(tmp_path, AWKWARD, 'title = "</title><b>=T"\nleague = "=L"'), tmp_path)
    assert set(AWKWARD) <= set(page.texts)
    assert not page.tags & {"script", "b", "r"}
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]
    assert set(AWKWARD) <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert not any(cell.hyperlink for cell in cells)


def test_the_schedules_sheet_can_be_filled_in_and_given_back(tmp_path):
    club = Club(tmp_path, "ABCDE")
    lines = [list(row) for row in export(club, tmp_path)[1]["Schedule"].values]
    lines[4][4:8] = [5, 3, 2, 1]
    with club.results.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=";").writerows(lines)
    (game,) = club.report("--results", club.results)["games"]
    assert (game["players"], game["score"], game["twenties"]) == (lines[4][2:4], [5, 3], [2, 1])


def test_a_large_swiss_has_a_line_for_each_game_to_come_and_a_short_cross_table(tmp_path):
    club = Club(tmp_path, [f"P{number}" for number in range(20)], 'pairing = "swiss"\ngames = 4')
    club.after("P0,P10,6,2,0,0")
    _, book = export(club, tmp_path)
    assert [1, "P0", "6–2 (2)"] in rows(book["Cross-table"])
    cards = [row[0] for row in book["Score cards"].values]
    assert cards.index("P1") - cards.index("P0") == 1 + 1 + 4 + 1  # a name, the columns, four games and a gap
