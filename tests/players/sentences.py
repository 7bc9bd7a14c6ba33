"""Each name and sentence that the coach may use, with what it claims of a played shot."""

from statistics import fmean

from players.played import N, Played

USUALLY, PROMISE, FIGURE = "usually", "promise", "figure"
CARD = r"(?:“(.+)” for )?(?!your count)(.+) from (.+?) to (.+?)"
CHANCE = r": the chance is (\d+)%"
GENTLE = 1.6  # m/s

NAMES = {
    "miss": (USUALLY, lambda it: not it.valid),
    "open 20": (PROMISE, lambda it: it.sinks_twenty() and it.first is None),
    "take-out and 20": (PROMISE, lambda it: it.sinks_twenty() and it.out),
    "take-out and sink": (PROMISE, lambda it: it.twenty and it.out),
    "ricochet 20": (PROMISE, lambda it: it.sinks_twenty() and it.first is not None),
    "ricochet into the hole": (PROMISE, lambda it: it.twenty and it.first is not None),
    "bump": (PROMISE, lambda it: it.valid and it.sunk & it.ours),
    "double take-out": (PROMISE, lambda it: len(it.out) >= 2),
    "hide": (USUALLY, lambda it: it.hidden),
    "hit and hide": (USUALLY, lambda it: it.hit and it.hidden),
    "lay-up": (USUALLY, lambda it: it.stops and not it.moved),
    "shot off a post": (USUALLY, lambda it: it.first == "post"),
    "combination": (USUALLY, lambda it: it.hit and it.first in it.ours | it.neutral),
    "peel": (USUALLY, lambda it: it.out and it.gone),
    "hit and stick": (USUALLY, lambda it: it.out and it.stays and it.travel < 2),
    "hit and roll": (USUALLY, lambda it: it.out and it.stays and it.travel >= 2),
    "take-out": (USUALLY, lambda it: it.out),
    "tap": (USUALLY, lambda it: it.hit and not it.out and it.entry.outcome.shot.speed < GENTLE),
    "hit": (USUALLY, lambda it: it.hit),
    "nudge": (USUALLY, lambda it: it.moved and it.entry.outcome.shot.speed < GENTLE),
    "push": (USUALLY, lambda it: it.moved),
    "shot": (USUALLY, lambda it: it.valid),
}
# These names say only what the perfect shot does, or that it often fouls.
OTHER_NAMES = {
    "shot at the hole": lambda perfect, tries: perfect.rest.place == "hole" and perfect.first is None,
    "risky shot": lambda perfect, tries: not perfect.valid or fmean(it.valid for it in tries) < 0.75,
}
SENTENCES = {
    rf"It usually takes {N} off their count": (USUALLY, lambda it, n: it.taken == n),
    rf"It usually adds {N} to their count": (USUALLY, lambda it, n: it.taken == -n),
    r"It usually lowers their count": (USUALLY, lambda it: it.taken > 0),
    r"That should win the game": (USUALLY, Played.wins_game),
    r"They must then shoot at a disc far from the hole": (
        USUALLY,
        lambda it: (
            it.they_must_hit() and all(d.r > 1.4 * it.before.board.fifteen_line for d in it.left(it.side))
        ),
    ),
    r"The count for (.+) should go down": (
        USUALLY,
        lambda it, name: it.counts[1][it.side_called(name)] < it.counts[0][it.side_called(name)],
    ),
    r"Their count should go down": (USUALLY, lambda it: it.taken > 0),
    rf"Their count should go from {N} to {N}": (USUALLY, lambda it, *ends: it.count_goes(1 - it.side, *ends)),
    rf"That should take {CARD}, or further": (USUALLY, Played.card_goes_as_far),
    r"The round is already lost": (USUALLY, lambda it: it.lead_at_best(it.side, 20) < 0),
    r"The round is already won": (USUALLY, lambda it: it.lead_at_best(1 - it.side, 20) < 0),
    r"You need a 20 to save the round": (
        USUALLY,
        lambda it: it.lead_without_twenty() < 0 <= it.lead_at_best(it.side, 20),
    ),
    r"You need a 20 to win the round": (
        USUALLY,
        lambda it: it.lead_without_twenty() <= 0 < it.lead_at_best(it.side, 20),
    ),
    rf"This is the round's last shot, and you are {N} behind: you need a 20": (
        USUALLY,
        lambda it, n: (
            (it.in_hand(), it.lead(0)) == ((0, 0), -n)
            and it.lead_without_twenty() < 0 <= it.lead_at_best(it.side, 20)
        ),
    ),
    r"It usually takes out (?:a disc of theirs|an opposing disc)": (USUALLY, lambda it: it.out),
    r"It takes out a disc of theirs (\d+)% of the time": (FIGURE, lambda it: it.out),
    r"It usually takes out a disc that belongs to (.+)": (
        USUALLY,
        lambda it, name: any(it.before.discs[n].side == it.side_called(name) for n in it.out),
    ),
    r"It usually hits their disc, and leaves it on the board": (USUALLY, lambda it: it.hit and not it.out),
    r"It usually hits (?:their|an opposing) disc": (USUALLY, lambda it: it.hit),
    r"It usually hits a neutral disc": (USUALLY, lambda it: it.moved & it.neutral),
    r"It usually moves a disc of yours": (USUALLY, lambda it: it.moved & it.ours),
    r"It usually rebounds from a post": (USUALLY, lambda it: it.first == "post"),
    r"It usually stops on the board, and hits no disc": (USUALLY, lambda it: it.stops and not it.moved),
    r"It usually leaves the board, and hits no disc": (USUALLY, lambda it: it.gone and not it.moved),
    r"It usually pushes a disc onto a marked spot": (
        USUALLY,
        lambda it: any(it.gap(it.motion.rest[n]) <= 0 for n in it.moved),
    ),
    r"It usually pushes a disc nearer to a marked spot": (
        USUALLY,
        lambda it: any(it.gap(it.motion.rest[n]) < it.gap(it.before.discs[n]) for n in it.moved),
    ),
    r"Yours usually stops on a marked spot": (USUALLY, lambda it: it.gap(it.rest) <= 0),
    r"It has a good chance of a double": (PROMISE, lambda it: len(it.out) >= 2),
    r"It has a good chance of a 20": (PROMISE, Played.sinks_twenty),
    r"It has a good chance to knock a disc of yours in for a 20": (
        PROMISE,
        lambda it: it.sinks_twenty() and it.sunk & it.ours,
    ),
    r"A 20 counts most, and cannot be knocked off": (
        PROMISE,
        lambda it: it.sinks_twenty() and it.best_on_board() <= 20,
    ),
    rf"A perfect shot makes a double{CHANCE}": (FIGURE, lambda it: len(it.out) >= 2),
    rf"A perfect shot scores a 20{CHANCE}": (FIGURE, Played.sinks_twenty),
    rf"A perfect shot sinks a disc of yours{CHANCE}": (FIGURE, lambda it: it.twenty),
    rf"(?:If it does not drop, y|Y)ours should stay for {N}": (
        USUALLY,
        lambda it, n: it.stays and it.worth == n,
    ),
    r"(?:If it does not drop, y|Y)ours should stay on the board": (USUALLY, lambda it: it.stays),
    r"If it does not drop, yours is usually lost|Yours should leave the board": (USUALLY, lambda it: it.gone),
    r"Yours should go too": (USUALLY, lambda it: it.gone and it.out),
    rf"Yours should end in cover, for {N}": (USUALLY, lambda it, n: it.hidden and it.worth == n),
    r"Yours should end in cover": (USUALLY, lambda it: it.hidden),
    r"Your other disc should count more": (USUALLY, lambda it: it.others_gain > 0),
    r"It costs you points on another disc": (USUALLY, lambda it: it.others_gain < 0),
    r"You should get your disc back": (USUALLY, lambda it: it.after.discs[it.disc].place == "hand"),
    r"It fouls (\d+)% of the time": (FIGURE, lambda it: not it.valid),
    r"It usually fouls": (USUALLY, lambda it: not it.valid),
    r"It usually hits no opposing disc, which is a foul": (USUALLY, lambda it: not (it.valid or it.hit)),
    r"It usually misses the centre, which is a foul": (USUALLY, lambda it: not (it.valid or it.theirs)),
    rf"Your count should go from {N} to {N}": (USUALLY, lambda it, *ends: it.count_goes(it.side, *ends)),
    r"Your count should go up": (USUALLY, lambda it: it.counts[1][it.side] > it.counts[0][it.side]),
    rf"The count for (.+) should go from {N} to {N}": (
        USUALLY,
        lambda it, name, *ends: it.count_goes(it.side_called(name), *ends),
    ),
    rf"A perfect shot takes your count from {N} to {N}{CHANCE}": (
        FIGURE,
        lambda it, *ends: it.count_goes(it.side, *ends),
    ),
    rf"That should take {CARD}": (USUALLY, lambda it, label, *rest: it.card_goes(label, *map(str, rest))),
    rf"A perfect shot takes {CARD}{CHANCE}": (
        FIGURE,
        lambda it, label, *rest: it.card_goes(label, *map(str, rest)),
    ),
    rf"This is the round's last shot, and you are {N} (behind|ahead)": (
        USUALLY,
        lambda it, n, way: it.in_hand() == (0, 0) and it.lead(0) == (n if way == "ahead" else -n),
    ),
    r"This is the round's last shot, and the count is level": (
        USUALLY,
        lambda it: it.in_hand() == (0, 0) and it.lead(0) == 0,
    ),
    r"Only their hammer is still to come": (USUALLY, lambda it: it.in_hand() == (0, 1)),
    rf"You should be (?:level|{N} ahead), with only their hammer to come": (
        USUALLY,
        lambda it, n: it.in_hand() == (0, 1) and it.lead(1) == (n or 0),
    ),
    rf"After this you have {N} shots? left, and they have {N}": (USUALLY, lambda it, *n: it.in_hand() == n),
    rf"You trail {N} to {N} on 20s": (USUALLY, lambda it, a, b: a < b and it.twenties() == (a, b)),
    rf"You trail {N} to {N} on 20s, so take the chance": (
        PROMISE,
        lambda it, a, b: a < b and it.twenties() == (a, b) and it.twenty,
    ),
    rf"You trail {N} to {N} on 20s, so keep a disc in play": (
        USUALLY,
        lambda it, a, b: a < b and it.twenties() == (a, b) and it.left(it.side),
    ),
    rf"You lead {N} to {N} on 20s": (USUALLY, lambda it, a, b: a > b and it.twenties() == (a, b)),
    rf"You lead {N} to {N} on 20s, so a clear board suits you": (
        USUALLY,
        lambda it, *n: it.twenties() == n and it.lead(1) > 0 and all(d.neutral for d in it.left()),
    ),
    rf"You lead {N} to {N} on 20s, so keep the play away from the hole": (
        USUALLY,
        lambda it, a, b: (
            a > b and it.twenties() == (a, b) and all(d.r > it.before.board.fifteen_line for d in it.left())
        ),
    ),
    rf"You lead {N} to {N} on 20s, so trading discs suits you": (
        USUALLY,
        lambda it, a, b: a > b and it.twenties() == (a, b) and it.out and it.lead(1) >= 0,
    ),
    r"You have the hammer": (USUALLY, Played.has_hammer),
    r"You have the hammer, so trading discs suits you": (
        USUALLY,
        lambda it: it.has_hammer() and it.out and it.lead(1) >= 0,
    ),
    r"They have the hammer": (USUALLY, lambda it: not it.has_hammer()),
    r"They have the hammer, so trading discs is not enough": (
        USUALLY,
        lambda it: not it.has_hammer() and it.lead(0) <= 0,
    ),
    r"They must hit it, or lose their disc": (
        USUALLY,
        lambda it: it.they_must_hit() and it.stays and len(it.left(it.side)) == 1,
    ),
    r"That leaves them no open shot at the hole": (USUALLY, Played.they_must_hit),
    r"That leaves them nothing of yours to play off": (USUALLY, lambda it: not it.left(it.side)),
}
PURPOSES = {
    "On the spot": lambda it: (
        it.valid and any(it.gap(it.motion.rest[n]) <= 0 for n in it.moved - it.ours or {it.disc})
    ),
    "A take-out": lambda it: it.valid and it.out,
    "A hit": lambda it: it.valid and it.moved - it.ours,
}
# These are about the perfect shot alone, or about the other shots of the hint, whose figures are on show.
OTHER_SENTENCES = {
    "Struck just as it is lined up, it is a foul": lambda perfect, hint: not perfect.valid,
    "A perfect shot goes straight to their disc": lambda perfect, hint: perfect.first in perfect.theirs,
    "A perfect shot reaches their disc off a post": lambda perfect, hint: (
        perfect.hit and perfect.first == "post"
    ),
    "A perfect shot reaches their disc by way of another": lambda perfect, hint: (
        perfect.hit and perfect.first in perfect.ours | perfect.neutral
    ),
    "Any lead wins the round": lambda perfect, hint: not perfect.pays_for_margin,
    "Its result varies from try to try": lambda perfect, hint: True,
    "The coach finds nothing better": lambda perfect, hint: all(
        it.value <= hint.value + 1 for it in hint.ranked()
    ),
    "Every point of the margin counts": lambda perfect, hint: perfect.pays_for_margin,
    "It does about as well as a harder shot": lambda perfect, hint: any(
        it.value <= hint.value + 1 for it in more_wins(hint)
    ),
    "Another shot shows more wins, but this one loses less often": lambda perfect, hint: any(
        it.chances.loss > hint.chances.loss for it in more_wins(hint)
    ),
    "Another shot shows more wins, but this one scores more on average": lambda perfect, hint: any(
        it.points < hint.points for it in more_wins(hint)
    ),
    "Another shot shows more wins, but this one does more to win the game": lambda perfect, hint: any(
        it.value < hint.value for it in more_wins(hint)
    ),
}


def more_wins(hint):
    """The later shots of a hint that show a better chance of winning the round."""
    shown = hint.chances and hint.chances.percentages()[0]
    return [it for it in hint.ranked() if it.chances and it.chances.percentages()[0] > shown]
