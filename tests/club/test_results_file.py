"""Reading results from a CSV file, as spreadsheets save it."""

import pytest

from crokinole.club.results_file import ResultRow, read_results
from crokinole.errors import BadInput

HEADER = "player,opponent,points,opponent_points,twenties,opponent_twenties"
PLAIN = f"{HEADER}\nAnn,Zoë,6,2,3,1\nCy,Di Lee,4,4,0,12\n"
GAMES = [(("Ann", "Zoë"), (6, 2), (3, 1)), (("Cy", "Di Lee"), (4, 4), (0, 12))]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "results.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_results(path)

    return read


@pytest.fixture
def refusal(read, tmp_path):
    def refusal(content):
        with pytest.raises(BadInput) as caught:
            read(content)
        place, _, reason = str(caught.value).partition(": ")
        assert place == str(tmp_path / "results.csv")
        return reason

    return refusal


def each_line(template):
    return "".join(template.format(line) + "\n" for line in PLAIN.splitlines())


FORMS = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "BOM and CRLF": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.rstrip(),
    "headings in words": PLAIN.replace(HEADER, HEADER.title().replace("_P", " P").replace("_T", "-T")),
    "empty leading columns": each_line(",,{}"),
    "empty trailing columns": each_line("{},,"),
    "other columns": each_line("table,{},note,note"),
    "spaces": PLAIN.replace(",", " \xa0, \xa0"),
    "spaces round quotes": PLAIN.replace("Ann,Zoë", '"Ann" , "Zoë" '),
    "decimal points": PLAIN.replace("6,2", "6.0,2.00"),
    "decimal commas": PLAIN.replace(",", ";").replace("6;2", "6,0;2,0"),
    "quoted decimal commas": PLAIN.replace("6,2", '"6,0","2,0"'),
    "sep": "sep=;\n" + PLAIN.replace(",", ";"),
    "a title with other delimiters": "Club night, 3 March, player, points\n" + PLAIN.replace(",", ";"),
    "a repeated header": PLAIN.replace("Cy", f"\ufeff{HEADER}\nCy"),
    "a second header in another order": f"{HEADER}\nAnn,Zoë,6,2,3,1\n"
    "opponent_twenties,twenties,opponent_points,points,opponent,player\n12,0,4,4,Di Lee,Cy",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_games(form, read):
    assert [row[1:] for row in read(FORMS[form])] == GAMES


def test_rows_are_numbered_as_the_spreadsheet_shows_them(read):
    text = f'Club night\n\n{HEADER},note\n,,,,,,\nAnn,Bob,6,2,,,"two\nlines"\n\n,,,,,,tea\nCy,Di,4,4\n'
    assert [row.number for row in read(text)] == [5, 8]


@pytest.mark.parametrize(
    ("figures", "points", "twenties"),
    [
        (",,,,", None, (0, 0)),
        ("", None, (0, 0)),
        (",0,0,,", (0, 0), (0, 0)),
        (",8,0,,2", (8, 0), (0, 2)),
        (",,,7,5", (0, 0), (7, 5)),
        (",,,,0", (0, 0), (0, 0)),
        (",9999,007,0,0", (9999, 7), (0, 0)),
    ],
)
def test_blank_figures(figures, points, twenties, read):
    assert read(f"{HEADER}\nAnn,Bob{figures}") == [ResultRow(2, ("Ann", "Bob"), points, twenties)]


def test_names_are_as_written(read):
    [row] = read(f'{HEADER}\n" Lee,  ann ","Bob ""Twenty"" O\'Neil",6,2,0,0')
    assert row.names == ("Lee,  ann", 'Bob "Twenty" O\'Neil')


def test_a_header_alone_has_no_games(read):
    assert read(HEADER) == []


@pytest.mark.parametrize("value", ["-1", "2.5", "2,5", "six", "10000", "1.000", "1,000", "6-2", "1_0", "²"])
def test_a_figure_must_be_a_whole_number_in_range(value, refusal):
    assert refusal(f'{PLAIN}Ed,Flo,6,2,0,"{value}"') == (
        f"row 4: opponent_twenties must be a whole number from 0 to 9999, in digits alone, not '{value}'"
    )


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Ed,Flo,6,,0,0", "opponent_points is blank, but points is '6'"),
        ("Ed,Flo,,0,,", "points is blank, but opponent_points is '0'"),
        (",Flo,6,2,0,0", "player is blank"),
        ("Ed", "opponent is blank"),
        ("Ed,Flo,6,0,2,0,1,0", "column 7 has '1' but no heading"),
        ('Ed,Flo,6,2,0,"1', "in column opponent_twenties, the quotation mark before '1' is never closed"),
        ('Ed,"Flo,6,2,0,0\n"Gus",Hal,6,2,0,0', "in column opponent, the quotation mark before 'Flo,6"),
        ('Ed,Flo,6,2,0,0,"close\nGus,Hal,6,2,0,0,"a, b"', "in column 7, the quotation mark"),
        ('"Ed,Flo,6,2,0,0\nGus",Hal,6,2,0,0', "player must be a name on one line"),
        pytest.param('"Ed' + "\nGus,Hal,6,2,0,0" * 20_000, "in column player, the quot", id="far"),
    ],
)
def test_a_faulty_row_is_named(row, said, refusal):
    assert refusal(PLAIN + row).startswith(f"row 4: {said}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (PLAIN.replace(",twenties", ",20s"), "row 1: the column twenties is missing"),
        ("Night\nplayer;opponent;points", "row 2: the columns opponent_points, twenties and opponent_twen"),
        (f"{HEADER},Points", "row 1: the column points is given more than once"),
        (PLAIN.replace(",twenties", ",20s") + PLAIN, "row 1: the column twenties is missing"),
        (f'"Night\n{PLAIN}', "row 1: in column 1, the quotation mark before 'Night' is never closed"),
        (f"Ed,Flo,6,2,0,0\n{PLAIN}", "row 1: this game is above the headings in row 2"),
        ("Ann,Bob,6,2,0,0", "no row has the headings player, opponent, points,"),
        ("", "no row has the headings"),
    ],
)
def test_a_faulty_header_is_named(text, said, refusal):
    assert refusal(text).startswith(said)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_with_the_way_to_save(encoding, refusal):
    assert '"CSV UTF-8"' in refusal(PLAIN.encode(encoding))


def test_a_file_that_is_too_large_or_missing_is_refused(refusal, tmp_path):
    assert refusal(b"\n" * 2_000_001) == "too large: the limit is 2,000,000 bytes"
    with pytest.raises(BadInput, match=r"none\.csv: cannot be read"):
        read_results(tmp_path / "none.csv")
