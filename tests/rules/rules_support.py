"""What the tests of the bundled rules share: the house rules by game, and games played by bots."""

from functools import cache
from itertools import combinations

import machine
from machine.base.cards import Cards
from machine.play.notation import write_move
from machine.play.scripted import choose
from machine.play.state import new_game
from machine.session.match import Match, referee_of, state_of

EIGHTS = (
    "bury-eight",
    "choose-suit",
    "draw-one",
    "draw-two",
    "jokers",
    "last-card",
    "no-wild-finish",
    "play-on",
    "reverse-ace",
    "score-to-100",
    "several-of-a-rank",
    "skip-queen",
    "stack-twos",
    "swap-hands",
)
CASINO = ("five-card-trick", "house-wins-ties", "twenty-one-pays-double")
HEARTS = ("jack-of-diamonds", "queen-breaks-hearts")
BLACKJACK = ("insurance", "surrender")
CONFLICTS = (("draw-two", "stack-twos"), ("play-on", "score-to-100"))
GAME_OF = dict.fromkeys(EIGHTS, "crazy-eights") | dict.fromkeys(CASINO, "casino-21") | dict.fromkeys(HEARTS, "hearts")
GAME_OF |= dict.fromkeys(BLACKJACK, "blackjack")

PAIRS = [pair for family in (EIGHTS, CASINO) for pair in combinations(family, 2) if pair not in CONFLICTS]
LARGEST = [
    *(tuple(rule for rule in EIGHTS if rule not in left_out) for left_out in zip(*CONFLICTS, strict=True)),
    CASINO,
    HEARTS,
    BLACKJACK,
]


@cache
def game(name, house_rules=(), **options):
    return machine.load(name, house_rules, options)


def typed(rules, *lines, seed=1):
    """A match after these lines, each of which has to be accepted."""
    match = rules.new_match(seed)
    for line in lines:
        reply = match.send(line)
        assert reply.accepted, (line, reply.lines)
    return match


def laid_out(rules, players, phase, **contents):
    """A match that resumes from `phase`. A list gives each player's pile or variable, and text is cards."""
    referee = referee_of(rules)
    state = state_of(rules.new_match(1)).copy()
    new_game(referee.rules, state, players)
    state.phase = phase
    for name, values in contents.items():
        for owner, value in enumerate(values if isinstance(values, list) else [values]):
            if name in state.piles:
                state.piles[name][owner] = [Cards().names.index(card) for card in value.split()]
            else:
                state.variables[name][owner] = value
    return Match(rules, referee.resume(state)[0])


def bot_line(rules, match, strategy):
    """What a bot would type for the player to move."""
    referee, state = referee_of(rules), state_of(match)
    return write_move(referee.rules, state, choose(referee, state, {state.turn: strategy}).move)


def played_out(rules, match, *strategies):
    """The match once the bots, who sit in that order, have no move."""
    state = state_of(match)
    for _ in range(10_000):
        if not (choice := choose(referee_of(rules), state, dict(enumerate(strategies)))):
            return Match(rules, state)
        state, reply = referee_of(rules).play(choice.state, choice.move)
        assert reply.accepted, reply.lines
    raise AssertionError("the game does not end")


def wins_of_seat_one(rules, games, *strategies):
    matches = (typed(rules, f"start-game {len(strategies)}", seed=seed) for seed in range(games))
    return sum(1 in played_out(rules, match, *strategies).view(1)["winners"] for match in matches)
