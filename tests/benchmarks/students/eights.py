"""Crazy Eights in a beginner's manner: tuples for cards, globals, and `input()`."""

import random

SUITS = "HDCS"
NAMES = {1: "A", 11: "J", 12: "Q", 13: "K"}
TEST = """QH 7H JC 9D 8S 4C JD AH 10D 4S 5H QC 3D AD KC KD 2S 3C 6S QD 5C 7S 6D 3S AS KH 10H 6C
2D QS 8C 8D 2C 9H 6H 4H 2H 7D 8H 10C JS 5S 9C KS 3H AC 9S JH 4D 5D 10S 7C"""

players = []
deck = []
pile = []
current = 0


def text(card):
    return NAMES.get(card[0], str(card[0])) + card[1]


def standard():
    return [(number, suit) for suit in SUITS for number in range(1, 14)]


def parse(word):
    for card in standard():
        if text(card) == word.upper():
            return card
    return None


def show():
    print("Player " + str(current + 1) + ", your turn.")
    print("Your cards are ", end="")
    for card in players[current]:
        print(text(card), end=" ")
    print()
    print("The top discard is", text(pile[0]))


def start(args):
    global players, deck, pile, current
    count = int(args[0])
    if count < 2 or count > 4:
        print("Incorrect number of players, must be between 2 and 4.")
        return
    deck = [parse(word) for word in TEST.split()] if "testDeck" in args else standard()
    if "false" not in args:
        random.shuffle(deck)
    players = [[] for _ in range(count)]
    for _ in range(7):
        for hand in players:
            hand.append(deck.pop(0))
    pile = [deck.pop(0)]
    current = 0
    print("Cards dealt.")
    show()


def play(word):
    global current, players
    card = parse(word)
    hand = players[current]
    if card in hand and (card[0] == 8 or card[0] == pile[0][0] or card[1] == pile[0][1]):
        hand.remove(card)
        pile.insert(0, card)
        if len(hand) == 0:
            print("Player " + str(current + 1) + " wins!")
            players = []
            return
        print("Card " + text(card) + " played.")
        current = (current + 1) % len(players)
    else:
        print("Card was not valid for play. Please try again.")
    show()


def draw():
    global deck, pile
    card = deck.pop(0)
    players[current].append(card)
    if len(deck) == 0:
        deck = pile[1:]
        pile = pile[:1]
        random.shuffle(deck)
    print("Card " + text(card) + " was drawn.")
    show()


def draw_safely():
    global deck, pile
    if not deck:
        deck = random.sample(pile[1:], len(pile) - 1)
        pile = pile[:1]
    draw()


print("Welcome to CrazyEights.  Enter commands.  Type 'exit' to end.")
while True:
    parts = input().split(" ")
    if parts[0] == "exit":
        break
    if parts[0] == "start-game":
        start(parts[1:])
    elif parts[0] == "play-card":
        play(parts[1])
    elif parts[0] == "draw-card":
        draw_safely()
    else:
        print("Unknown command " + parts[0])
        if players:
            show()
