"""What the figures mean, in plain words. A finding claims a difference only where the interval leaves out 0."""

from collections.abc import Iterable

from machine.analyse.numbers import amount, counted, percent, points, signed, stated
from machine.analyse.stages import DEEP, STUDIED
from machine.check.rules import RANDOM
from machine.simulate.intervals import FEWEST_GAMES
from machine.simulate.report import Report

_SLIGHT = 0.02
"""A gap between seats below this, in share of wins or in stakes, is too small to be felt at the table."""
_LIKELY = 0.75
_FEW_OFFERS = 10
_MOST_NAMED = 8

_Said = tuple[str, str, str]
"""A verdict for programs, a headline, and the figures behind it."""


def findings(report: Report) -> list[Report]:
    """A `verdict`, a `headline` and its `detail` for each `topic`."""
    topics = {
        "skill": _skill,
        "fairness": _fairness,
        "length": _length,
        "choices": _choices,
        "lead": _lead,
        "rules": _rules,
        "commands": _commands,
        "stuck": _stuck,
    }
    keys = "topic", "verdict", "headline", "detail"
    return [dict(zip(keys, (topic, *say(report)), strict=True)) for topic, say in topics.items()]


def table_of(stage: Report, players: int) -> str:
    """Who played in a stage."""
    if players == 1:
        return f"`{stage['bot']}`"
    return f"`{stage['bot']}` " + (
        "in every seat" if stage["bot"] == stage["against"] else f"against `{stage['against']}`"
    )


def _skill(report: Report) -> _Said:
    choices, ladder = report["choices"], report["ladder"]
    if choices and not choices["any"] and choices["games"] >= FEWEST_GAMES:
        seen = f"No player ever had two legal moves, in {counted(choices['games'], 'game')} studied move by move"
        most = percent(choices["games_with_a_choice"]["ci95"][1])
        bets = " A bet that sets the game up is not counted." * report["betting"]
        return "luck", "It is all luck.", f"{seen}. At most {most} of games could hold a choice.{bets}"
    rungs = [rung for rung in ladder if rung["against"] == RANDOM and rung["edge"]]
    if not rungs:
        return "unknown", "Whether skill matters cannot be told.", "No bot was measured against `random`."
    level = next(rung for rung in ladder if rung["bot"] == RANDOM)
    best = max(rungs, key=lambda rung: rung["edge"]["ci95"][0])
    worst = min(rungs, key=lambda rung: rung["edge"]["ci95"][1])

    def beside_random(rung: Report) -> str:
        where = " against `random`" * (report["players"] > 1)
        return f"`{rung['bot']}` {_result(report, rung)}{where}, while `random` itself {_result(report, level)}."

    if _sign(best["edge"]) > 0:
        return "skill", "Skill matters.", " ".join([beside_random(best), *_duels(ladder)])
    if _sign(worst["edge"]) < 0:
        return "skill", "Choices matter, but no bot was shown to beat `random`.", beside_random(worst)
    more = "That is within chance, and more --seconds may tell them apart."
    return "unproven", "There are choices, but no sign that they matter.", f"{beside_random(best)} {more}"


def _duels(ladder: list[Report]) -> Iterable[str]:
    for rung in ladder:
        if rung["against"] != RANDOM and rung["edge"]:
            does = ("cannot be told from", "beats", "loses to")[_sign(rung["edge"])]
            edge = f"its edge is {stated(rung['edge'], signed)} a game, in {counted(rung['games'], 'game')}"
            yield f"`{rung['bot']}` {does} `{rung['against']}`: {edge}."


def _fairness(report: Report) -> _Said:
    fairness = report["fairness"]
    seats, gap = fairness["seats"], fairness["gap"]
    played = f"{counted(fairness['games'], 'game')} of `{report['bot']}`"
    if len(seats) == 1:
        detail = f"The player {_result(report, seats[0])}, over {played}."
        if not report["betting"]:
            return "alone", f"About {percent(seats[0]['win_rate']['value'])} of games are won.", detail
        headline = ("Neither side was shown to have an edge.", "The player has the edge.", "The house has the edge.")
        return "alone", headline[_sign(seats[0]["payoff"])], detail
    best, worst = seats[fairness["best"] - 1], seats[fairness["worst"] - 1]
    size = f"{stated(gap, signed)} stakes" if report["betting"] else f"{stated(gap, points)} points"
    detail = f"Seat {best['seat']} {_result(report, best)}, and seat {worst['seat']} {_result(report, worst)}"
    if best is worst:
        detail = f"Each seat {_result(report, best)}"
    detail += f": a gap of {size}, over {played}."
    if not report["betting"] and best["draw_rate"]["value"] >= _SLIGHT:
        detail += f" Draws are {stated(best['draw_rate'], percent)} of games."
    if gap["ci95"][1] < _SLIGHT:
        return "fair", "The seats are all but even." if _sign(gap) else "The seats are even.", detail
    if _sign(gap) and gap["value"] < _SLIGHT:
        return "fair", "Any advantage of a seat looks slight.", detail
    if _sign(gap):
        key = "payoff" if report["betting"] else "win_rate"
        level = [str(seat["seat"]) for seat in seats if seat[key] == best[key]]
        favoured = f"Seat {level[0]} has" if len(level) == 1 else f"Seats {' and '.join(level)} have"
        return "unfair", f"{favoured} an advantage.", detail
    return "unproven", "No seat was shown to have an advantage.", detail


def _length(report: Report) -> _Said:
    length = report["length"]
    median, mean, p95 = (stated(length[key], amount) for key in ("median", "mean", "p95"))
    detail = f"The median is {median} and the mean {mean}. One game in 20 takes more than {p95}."
    return "measured", f"A game takes about {counted(int(length['median']['value']), 'move')}.", detail


def _choices(report: Report) -> _Said:
    if not (choices := report["choices"]):
        return "unknown", "The choices were not counted.", "No game was studied move by move."
    games = counted(choices["games"], "game")
    if not choices["share_of_moves"]["value"]:
        some = stated(choices["games_with_a_choice"], percent)
        return "none", "Every move is forced.", f"Of {games} studied, {some} had a turn with two legal moves."
    median, mean = (stated(choices[key], amount) for key in ("median_options", "options_a_move"))
    options = f"In {games}, the median turn has {median} legal moves, and the mean is {mean}."
    share, each = stated(choices["share_of_moves"], percent), stated(choices["a_game"], amount)
    detail = f"{options} There are two or more on {share} of turns, which makes {each} real choices a game."
    if choices["share_of_moves"]["value"] == 1:
        return "measured", "Every turn is a real choice.", detail
    return "measured", f"About {choices['share_of_moves']['value']:.0%} of turns are a real choice.", detail


def _lead(report: Report) -> _Said:
    if report["players"] == 1:
        return "unknown", "With one player, nobody leads.", ""
    if not (lead := report["lead"]):
        return "unknown", "How early the winner leads cannot be told.", "No game that was studied had a winner."
    marks = {point["percent"]: point["chance"] for point in lead["points"]}
    if lead["method"] == "standing":
        what, caution = "The leader goes on to win", ""
    else:
        what = "Played on afresh, the game has the same winner"
        caution = (
            " Cards that are already shuffled stay as they lie: give `simulation` a `standing` to follow the score."
        )
    at = ", ".join(f"{stated(marks[mark], percent)} from {mark}%" for mark in (40, 80))
    start = f"{stated(marks[0], percent)} of the time from the start"
    games = f"{counted(lead['games'], 'game')} of `{lead['bot']}`"
    detail = f"{what} {start}, {at} of the way through, in {games}.{caution}"
    settled = [mark for mark in marks if all(marks[later]["value"] >= _LIKELY for later in marks if later >= mark)]
    if marks[40]["ci95"][1] - marks[40]["ci95"][0] > 0.5:
        return "unknown", "Too few games were studied to tell how early the winner leads.", detail
    if not settled:
        return "late", "The game stays open to the end.", detail
    if not settled[0]:
        return "early", "The deal mostly settles the winner, with these bots.", detail
    headline = f"From about {settled[0]}% of the way through, the winner is clear in three games of four."
    return "early" if settled[0] < 50 else "late", headline, detail


def _rules(report: Report) -> _Said:
    games = counted(sum(stage["games"] for stage in report["stages"]), "game")
    never = [rule for rule in report["rules_fired"] if not rule["ever"]]
    dead = [rule for rule in never if not rule["table_command"]]
    unsent = _names(rule["name"] for rule in never if rule["table_command"])
    aside = f" Left aside, since bots do not send the table's commands: {unsent}." if unsent else ""
    if not dead:
        return "none", "Every rule that bots can reach fired.", f"Each transition and reaction, in {games}.{aside}"
    bounds = [rule["share"]["ci95"][1] for rule in dead if rule["share"]]
    each = "Each" if len(dead) > 1 else "It"
    bound = f" {each} fires in at most {percent(max(bounds))} of `{report['bot']}`'s games." if bounds else ""
    detail = f"Not once in {games}: {_names(rule['name'] for rule in dead)}.{bound}{aside}"
    return "some", f"{counted(len(dead), 'rule')} never fired.", detail


def _commands(report: Report) -> _Said:
    if report["choices"] and not report["choices"]["any"]:
        return "none", "Search would have nothing to choose.", "No player was seen to have two legal moves."
    if (commands := report["search_commands"]) is None:
        return "unknown", "What search chooses is not known.", f"`{DEEP}` played no game."
    if not commands:
        return "none", "Search never had two commands to choose between.", "Any choices were among one command's moves."
    never = [one for one in commands if not one["chosen"]]
    if not never:
        return (
            "none",
            "Search has a use for every command that it was offered.",
            f"`{DEEP}` chose {_names(one['command'] for one in commands)}.",
        )
    detail = " ".join(
        f"`{one['command']}` was on offer in {counted(one['offered'], 'game')}, "
        f"and chosen in {stated(one['share'], percent)}."
        for one in never
    )
    if sure := [one["command"] for one in never if one["offered"] >= _FEW_OFFERS]:
        return "some", f"Search never chooses {_names(sure)}.", detail
    return "unproven", "Search passed over some commands, but had few chances to use them.", detail


def _stuck(report: Report) -> _Said:
    limit = f"within {counted(report['max_moves'], 'move')}"
    if not report["stuck"]:
        games = sum(stage["games"] for stage in report["stages"])
        most = percent(report["unfinished_rate"]["ci95"][1])
        bound = f"At most {most} of `{report['bot']}`'s games do not."
        return "none", "No game got stuck.", f"All {games:,} ended {limit}. {bound}"
    stages = [stage for stage in report["stuck"] if stage["kind"] != STUDIED] or report["stuck"]
    shares = "; ".join(f"{stated(one['share'], percent)} with {table_of(one, report['players'])}" for one in stages[:3])
    shares += f"; and in {counted(len(stages) - 3, 'more stage')}" if len(stages) > 3 else ""
    seeds = ", ".join(str(game["seed"]) for game in stages[0]["first"][:3])
    return "some", "Some games get stuck.", f"No end {limit}, or no move for any bot: {shares}. First seeds: {seeds}."


def _result(report: Report, entry: Report) -> str:
    if report["betting"]:
        return f"nets {stated(entry['payoff'], signed)} stakes a game"
    return f"wins {stated(entry['win_rate'], percent)}"


def _sign(figure: Report) -> int:
    """1 or -1 if the whole interval is on that side of 0, and otherwise 0."""
    low, high = figure["ci95"]
    return 1 if low > 0 else -1 if high < 0 else 0


def _names(names: Iterable[str]) -> str:
    quoted = [f"`{name}`" for name in names]
    more = len(quoted) - _MOST_NAMED
    return ", ".join(quoted[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
