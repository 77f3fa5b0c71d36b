"""What a release is seen to do, through the public API and the command line alone.

Everything in `pins.json`, `saves/` and `recordings/` is the output of commit e572eba, written by running this file
with a checkout of that commit on PYTHONPATH. `rules/` is a copy of that commit's. None of it is ever rewritten.
"""

import hashlib
import json
import sys
from pathlib import Path

import support
import yaml

import machine

HERE = Path(__file__).resolve().parent
OPENINGS = {
    "crazy-eights": ["start-game 3"],
    "casino-21": ["add-player 1 Ann 1000", 'add-player 2 "Bo B" 500'],
    "blackjack": ["start-game 2"],
    "go-fish": ["start-game 3"],
    "hearts": ["start-game 4"],
}
SEEDS = (1, 2, 9, 2**40 + 7)  # the third turns up an eight as the starter of Crazy Eights
NAMED_PARTS = ("any", "all", "cases", "require", "takes", "text")


def cardmachine(*arguments, stdin=""):
    done = support.cardmachine(*arguments, stdin=stdin, cwd=HERE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def played(match, turns):
    """The commands and the transcript of a fixed way of choosing, which places a bet wherever one is taken."""
    commands, transcript = [], []
    for turn in range(turns):
        moves = [move for move in match.moves() if not move.startswith(("remove-player", "use-deck", "start-game"))]
        if not moves and match.over:
            break
        bets = [bet for bet in ("bet 10", f"place-bet {turn % 2 + 1} 10") if match.copy().send(bet).accepted]
        choices = moves + bets * 2
        commands.append(choices[int(digest([str(turn)]), 16) % len(choices)])
        reply = match.send(commands[-1])
        assert reply.accepted, reply.lines
        transcript += [*moves, *reply.lines]
    return commands, transcript


def opened(rules, game, seed):
    match = rules.new_match(seed)
    return match, [line for command in OPENINGS[game] for line in match.send(command).lines]


def seeded_games(game, rules, house_rules=()):
    """A digest of what each seed gives: every line said, and the moves on offer."""
    loaded = machine.load(rules, house_rules)
    matches = (opened(loaded, game, seed) for seed in SEEDS)
    return [digest(dealt + played(match, 120)[1]) for match, dealt in matches]


def after_loading(game, commands):
    """A digest of what the console says from the game's save on."""
    return digest(cardmachine("play", stdin="\n".join([f"load saves/{game}.json", *commands])).splitlines())


def names(*rules):
    """Each section's names in the merged rules, with the named parts inside them as `name/key/part`."""
    found = {}
    for section, entries in yaml.load(cardmachine("show", *rules), yaml.BaseLoader).items():
        for name, entry in entries.items() if isinstance(entries, dict) and section != "players" else ():
            parts = {key: entry[key] for key in NAMED_PARTS if isinstance(entry, dict) and key in entry}
            inner = [f"{name}/{key}/{one}" for key, named in parts.items() if isinstance(named, dict) for one in named]
            found.setdefault(section, []).extend([name, *inner])
    return found


def report(command, engine="python"):
    flags = ("--games", 12, "--seed", 5, "--jobs", 1, "--engine", engine, "--json")
    return json.loads(cardmachine(*command.split(), *flags))


def totals(simulated):
    """The exact counts in a report. Intervals are left out: a better one is no break."""
    return {
        "moves": [simulated["moves"][key] for key in ("total", "min", "max")],
        "seats": [[seat["bot"], seat["wins"], seat["draws"]] for seat in simulated["seats"]],
        "payoffs": [round(seat["payoff"]["mean"], 9) for seat in simulated["seats"] if seat.get("payoff")],
        "endings": simulated["endings"],
    }


def keys(data, path=""):
    """The path and JSON type of each value in a report, with `*` for a transition's name and `[]` for any item."""
    if isinstance(data, dict):
        named = path.endswith(".transitions")
        return {one for key, value in data.items() for one in keys(value, f"{path}.{'*' if named else key}")}
    if isinstance(data, list):
        return {f"{path}: list"}.union(*(keys(item, f"{path}[]") for item in data))
    return {f"{path}: {'number' if type(data) in (int, float) else type(data).__name__}"}


def game_of(path):
    heading = yaml.safe_load(path.read_text(encoding="utf-8"))
    return heading.get("extends") or heading["for"]


def _simulations(house_rules):
    strategies = {game: ["random", *names(game).get("strategies", [])] for game in OPENINGS}
    commands = [f"simulate {game} --bots {one}" for game in OPENINGS for one in strategies[game]]
    eights = "--bots careful,eager,random"
    return commands + [
        f"simulate {rule} {eights * (game == 'crazy-eights')}".strip() for rule, game in house_rules.items()
    ]


def _store(game):
    match, _ = opened(machine.load(game), game, 9)
    commands = [*OPENINGS[game], *played(match, 7)[0]]
    cardmachine("play", game, "--seed", 9, "--record", f"recordings/{game}.feature", stdin="\n".join(commands))
    cardmachine("play", game, "--seed", 9, stdin="\n".join([*commands, f"save saves/{game}.json"]))
    commands, _ = played(match, 30)
    return {"commands": commands, "digest": after_loading(game, commands)}


def _pins():
    house_rules = {path.stem: game_of(path) for path in sorted(HERE.glob("rules/house-rules/*.yaml"))}
    own = {game: names(game) for game in OPENINGS}
    for rule, game in house_rules.items():
        added = {key: [one for one in found if one not in own[game].get(key, [])] for key, found in names(rule).items()}
        own[rule] = {key: found for key, found in added.items() if found}
    reports = ("simulate crazy-eights", "simulate blackjack", "compare crazy-eights --with skip-queen")
    return {
        "names": own,
        "games": {game: seeded_games(game, game) for game in OPENINGS},
        "house rules": {rule: seeded_games(game, game, [rule]) for rule, game in house_rules.items()},
        "variants": {path.name: seeded_games(game_of(path), path) for path in sorted(HERE.glob("variants/*.yaml"))},
        "saves": {game: _store(game) for game in OPENINGS},
        "totals": {command: totals(report(command)) for command in _simulations(house_rules)},
        "keys": {command: sorted(keys(report(command))) for command in reports},
    }


if __name__ == "__main__":
    if (HERE / "pins.json").exists():
        sys.exit("pins.json is never rewritten. Pin a later release in a folder of its own.")
    sections = (
        f'"{section}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(pin)}" for key, pin in pins.items())
        + "\n}"
        for section, pins in _pins().items()
    )
    (HERE / "pins.json").write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")
