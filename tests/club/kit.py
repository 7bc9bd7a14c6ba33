"""A club file among A, B, C and so on, run from the command line."""

import json

from catalogue.kit import run

HEADER = "player,opponent,points,opponent_points,twenties,opponent_twenties"


class Club:
    def __init__(self, folder, names="ABCD", head="", name="friday"):
        self.path, self.results = folder / f"{name}.toml", folder / f"{name}.csv"
        self.write(names, head)

    def write(self, names=None, head=None, left=""):
        self.names, self.head = names or self.names, self.head if head is None else head
        players = [
            f"[[players]]\nname = {json.dumps(name)}\n{'left = true' * (name in left)}\n"
            for name in self.names
        ]
        self.path.write_text(f"{self.head}\n{''.join(players)}", "utf-8")

    def run(self, *words):
        return run("club", self.path, *words)

    def report(self, *words):
        ran = self.run("--json", *words)
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    def give(self, *rows, flags=()):
        """Give these rows. One like AB stands for a game that A won 6 to 2."""
        lines = [f"{row[0]},{row[1]},6,2,0,0" if len(row) == 2 else row for row in rows]
        self.results.write_text("\n".join([HEADER, *lines]), "utf-8")
        return self.run("--results", self.results, *flags)

    def after(self, *rows):
        ran = self.give(*rows, flags=["--json"])
        assert ran.status == 0, ran.err
        return json.loads(ran.out)


def due(report):
    return sorted("".join(sorted(game["players"])) for game in report["due"])
