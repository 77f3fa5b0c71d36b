"""Texas hold'em against PokerKit's, for 2 to 9 players, with and without antes, and with unequal stacks and side pots.

The mover, the legal moves, the bounds of a raise and every stake are compared at each step, and the chips at the end.
The rules differ in five ways, and in each ours is the usual rule of a card room.

1. When the big blind is all in for less, PokerKit lowers the price of a call. We keep it, so its table is shown a whole
   blind until the first bets are collected.
2. It may ask the last player with chips to act, though they have matched all that anyone else can bet. We do not, so
   that player calls at its table.
3. When the first wager of a round is an all-in of less than the big blind, it lets those who have spoken raise again.
   We ask for a full raise there as everywhere, so its raise is set aside in just that case.
4. It is given fractions, and so splits a pot exactly. We pay whole chips, which may differ from that by less than one
   for each pot that a player shares unevenly.
5. It refuses a raise when the bet already covers every rival. We allow one while a rival has chips. The player calls at
   its table, and so has to end with the same chips as at ours.
"""

import random
from collections import Counter
from fractions import Fraction
from operator import add, sub

from oracles.oracles_support import HANDS, hands, send, variable
from pokerkit import Automation, NoLimitTexasHoldem
from support import variant

import machine

SMALL, BIG, ANTES = 2, 5, (0, 1, 7)
# Each stack, from 1 to 169, comes from two cards at the bottom of the shuffled stock, which are never dealt.
UNEQUAL_STACKS = """
reactions:
  unequal stacks:
    after: game_begun
    do:
      - for p in players:
          - p.chips = (stock[p.seat].strength - 1) * (stock[p.seat + 9].strength - 1)
          - say(seated(p.chips))
messages:
  seated(number stack): "A player has {stack} chips."
"""
AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)


def written(cards):
    return "".join(card.replace("10", "T")[0] + card[-1].lower() for card in cards)


class Replay:
    """One hand at both tables. PokerKit's players count from 0, and its last deals, as our last seat does."""

    def __init__(self, game, ante, players, seed, met):
        self.match, self.met, self.spoken = game.new_match(seed), met, set()
        self.surplus = [0] * players  # difference 5: what each has bet at our table alone
        self.events = list(send(self.match, f"start-game {players}").events)
        stacks = [Fraction(event.fields["stack"]) for event in self.events if event.name == "seated"]
        self.state = NoLimitTexasHoldem.create_state(AUTOMATIC, True, ante, (SMALL, BIG), BIG, stacks, players)
        if ante:
            self.state.collect_bets()
        met["a short ante"] += min(stacks) < ante
        self.big_blind = 0 if players == 2 else 1
        self.lent = BIG - self.state.bets[self.big_blind]  # difference 1
        self.state.bets[self.big_blind] = BIG
        met["a short big blind"] += self.lent > 0
        for cards in hands(self.match):
            self.state.deal_hole(written(cards))

    def true_bets(self):
        return [bet - self.lent * (player == self.big_blind) for player, bet in enumerate(self.state.bets)]

    def has_nobody_to_answer(self):
        state, bets, actor = self.state, self.true_bets(), self.state.actor_index
        rivals = [player for player in state.player_indices if state.statuses[player] and player != actor]
        return all(not state.stacks[rival] and bets[rival] <= bets[actor] for rival in rivals)

    def may_raise(self):
        state = self.state
        allowed = state.can_complete_bet_or_raise_to()
        if allowed and state.actor_index in self.spoken and max(state.bets) - state.bets[state.actor_index] < BIG:
            assert state.completion_betting_or_raising_amount < BIG  # difference 3: there has been no full wager
            self.met["a short first wager"] += 1
            return False
        return allowed

    def raises_over_short_stacks(self):
        """Difference 5: the amounts of the raises that PokerKit refuses only because the bet covers every rival."""
        state, actor, high = self.state, self.state.actor_index, max(self.state.bets)
        rivals = [player for player in state.player_indices if state.statuses[player] and player != actor]
        full, all_in = max(BIG, state.completion_betting_or_raising_amount), state.stacks[actor] + state.bets[actor]
        covered = all(state.stacks[rival] + self.true_bets()[rival] <= high for rival in rivals)
        reopened = actor not in self.spoken or high - state.bets[actor] >= full
        if covered and reopened and all_in > high and any(state.stacks[rival] for rival in rivals):
            return range(int(min(high + full, all_in)), int(all_in) + 1)
        return range(0)

    def compare(self):
        """Gives the amounts to which the mover may raise."""
        match, state = self.match, self.state
        assert not match.over
        assert match.turn == state.actor_index + 1
        assert variable(match, "chips") == list(map(sub, state.stacks, self.surplus))
        assert variable(match, "bet") == list(map(add, self.true_bets(), self.surplus))
        assert sorted(match.moves()) == (["call", "fold"] if state.can_fold() else ["check"])
        all_in = int(state.stacks[state.actor_index] + state.bets[state.actor_index])
        amounts = self.raises_over_short_stacks()
        if self.may_raise():
            least, most = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            amounts = range(int(least), int(most) + 1)
        for amount in (amounts.start - 1, amounts.start, all_in, all_in + 1):
            assert match.copy().send(f"raise-to {amount}").accepted == (amount in amounts), amount
        return amounts

    def move(self, chance):
        state, amounts, rng = self.state, self.compare(), chance.random()
        over_short_stacks = self.raises_over_short_stacks()
        self.spoken.add(state.actor_index)
        if amounts and (rng < 0.15 or (rng < 0.6 and len(amounts) == 1)):
            amount = chance.choice([amounts[0], amounts[0], amounts[-1], chance.choice(amounts)])
            line = f"raise-to {amount}"
            if over_short_stacks:
                self.met["a raise over short stacks"] += 1
                self.surplus[state.actor_index] = amount - max(state.bets)
                state.check_or_call()
            else:
                state.complete_bet_or_raise_to(Fraction(amount))
        elif state.can_fold() and rng > 0.75:
            line = "fold"
            state.fold()
        else:
            line = "call" if state.check_or_call().amount else "check"
        self.events += send(self.match, line).events

    def play(self, chance):
        state, dealt = self.state, 0
        while state.status:
            if state.can_collect_bets():
                state.bets[:], self.lent = self.true_bets(), 0
                self.surplus = [0] * state.player_count
                state.collect_bets()
            elif state.can_burn_card("??"):
                state.burn_card("??")
                count = 1 if dealt else 3
                state.deal_board(written(self.match.view(1)["piles"]["board"]["cards"][dealt : dealt + count]))
                dealt += count
                self.spoken.clear()
            elif self.has_nobody_to_answer():  # difference 2
                self.met["nobody to answer"] += 1
                state.check_or_call()
            else:
                self.move(chance)

    def compare_the_chips(self):
        assert self.match.over
        takings = [event.fields for event in self.events if event.name == "takes"]
        uneven = Counter(int(taken["p"]) for taken in takings if taken["amount"] % taken["sharers"])  # difference 4
        chips = variable(self.match, "chips")
        assert sum(chips) == sum(self.state.stacks)
        for seat, (ours, theirs) in enumerate(zip(chips, self.state.stacks, strict=True), 1):
            assert abs(ours - theirs) < uneven[seat] if uneven[seat] else ours == theirs, seat
        self.met["odd chips"] += bool(uneven)
        self.met["side pots"] += sum(Fraction(1, taken["sharers"]) for taken in takings) > 1


def test_random_hands_agree(tmp_path):
    rules = variant(tmp_path, UNEQUAL_STACKS, base="texas-holdem")
    options = {"hands": 1, "small_blind": SMALL, "big_blind": BIG}
    games = {ante: machine.load(rules, options=options | {"ante": ante}) for ante in ANTES}
    chance, met = random.Random(1), Counter()
    for seed in range(HANDS):
        ante = ANTES[seed % len(ANTES)]
        replay = Replay(games[ante], ante, 2 + seed % 8, seed, met)
        replay.play(chance)
        replay.compare_the_chips()
    print(f"In {HANDS} hands: {dict(met)}")
    assert met["side pots"] >= HANDS // 4
    assert met["a short ante"] >= HANDS // 20
    assert met["a raise over short stacks"] >= HANDS // 200
