"""The casino engine when its clients misbehave. Its requirements are in `features/casino-21`."""

import logging

import pytest
from support import variant

import machine
from machine.casino import GameEngine, GameEngineCallback, LoggingCallback, Player, PlayingCard

# The player has 20 and busts on a five; the house has 19 and busts on a king.
DECK = ["KH", "QH", "5H", "KS", "9S", "KD"]
ROUND = [
    "next_card",
    "next_card",
    "bust_card",
    "result",
    "next_house_card",
    "next_house_card",
    "house_bust_card",
    "house_result",
]


class Listener(GameEngineCallback):
    def __init__(self, **actions):
        self.heard = []
        for name in set(ROUND):
            setattr(self, name, self.method(name, actions.get(name)))

    def method(self, name, action):
        def hear(*arguments):
            self.heard.append(name)
            if action:
                action(arguments[-1])

        return hear


def table(*callbacks, rules="casino-21"):
    engine, player = GameEngine(rules, seed=0, deck=DECK), Player("1", "Ann", 100)
    engine.add_player(player)
    assert engine.place_bet(player, 10)
    for callback in callbacks:
        engine.add_callback(callback)
    return engine, player


def fail(engine):
    raise ZeroDivisionError


def interrupt(engine):
    raise KeyboardInterrupt


def test_a_callback_that_raises_stops_nothing():
    other = Listener()
    engine, player = table(Listener(next_card=fail, next_house_card=fail), other)
    with pytest.raises(ZeroDivisionError):
        engine.deal_player(player)
    assert player.result == 20
    with pytest.raises(ZeroDivisionError):
        engine.deal_house()
    assert (player.points, player.bet, other.heard) == (110, None, ROUND)


def test_an_interrupt_ends_the_telling_but_not_the_hand():
    engine, player = table(listener := Listener(next_card=interrupt))
    with pytest.raises(KeyboardInterrupt):
        engine.deal_player(player)
    engine.deal_house()
    assert (player.points, listener.heard) == (110, ["next_card", *ROUND[4:]])


def test_a_callback_that_deals_finds_the_hand_whole_and_events_stay_in_order():
    other = Listener()
    engine, player = table(Listener(bust_card=GameEngine.deal_house), other)
    engine.deal_player(player)
    assert (player.points, other.heard) == (110, ROUND)


def test_a_callback_that_removes_the_player_voids_a_whole_hand(caplog):
    caplog.set_level(logging.DEBUG, "machine.casino")
    engine, player = table(Listener(next_card=lambda engine: engine.remove_player(player)), LoggingCallback())
    engine.deal_player(player)
    assert caplog.messages[-1] == "Ann, final result=20"
    engine.deal_house()
    assert (player.points, player.bet, engine.get_all_players()) == (100, None, [])


@pytest.mark.parametrize("bet", [1.5, "10", None, True, -1, 101, 10**5000], ids=range(7))
def test_what_is_no_bet_is_refused(bet):
    engine, player = table()
    assert engine.place_bet(player, bet) is False
    assert player.bet == 10


def test_a_replaced_player_cannot_act_for_the_new_one():
    engine, old = table()
    engine.add_player(new := Player("1", "Bo", 50))
    assert not engine.place_bet(old, 5) and not engine.remove_player(old)
    with pytest.raises(machine.Refused, match="not at this table"):
        engine.deal_player(old)
    assert (old.points, old.bet, new.points, new.bet) == (100, None, 50, None)


def test_the_log_uses_the_rule_files_words_and_the_players_own_name(tmp_path, caplog):
    caplog.set_level(logging.INFO, "machine.casino")
    rules = variant(tmp_path, 'messages:\n  result: "{p.name} has {total}"', "casino-21")
    engine, player = table(LoggingCallback(), rules=rules)
    player.name = '%s "{x}"\n'
    engine.deal_player(player)
    LoggingCallback().result(player, 3, engine)
    assert caplog.messages == ['%s "{x}"\\n has 20', '%s "{x}"\\n has 3']


def test_house_rules_and_options_come_with_a_loaded_game():
    engine, player = table(rules=machine.load("casino-21", options={"scores": {"Q": 1}}))
    engine.deal_player(player)
    assert player.result == 16
    assert {card.score for card in engine.get_shuffled_deck() if card == PlayingCard("CLUBS", "QUEEN", 10)} == {1}


def test_bad_arguments_name_their_cause():
    with pytest.raises(ValueError, match="'1X' in the deck"):
        GameEngine(deck=["AH", "1X"])
    with pytest.raises(machine.RuleError, match="cannot drive a GameEngine"):
        GameEngine("crazy-eights")
    engine, player = table()
    with pytest.raises(machine.Refused, match="below 0"):
        engine.add_player(Player("2", "Bo", -1))
    with pytest.raises(ValueError, match="delay_ms"):
        engine.deal_player(player, delay_ms=-1)
    assert (player.result, engine.get_all_players()) == (None, [player])
