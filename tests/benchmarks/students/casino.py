"""A Casino 21 client in a beginner's manner, which prints in its own words and chats a good deal."""

import random

FACES = ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"]
deck = [(face, suit) for suit in ("Hearts", "Spades", "Clubs", "Diamonds") for face in FACES]
random.shuffle(deck)
people = [{"name": "The Shark", "points": 1000, "bet": 100}, {"name": "The Loser", "points": 500, "bet": 50}]


def worth(face):
    return min(FACES.index(face) + 1, 10)


def deal(name):
    print(f"--- {name}'s turn ---")
    total = 0
    while True:
        face, suit = deck.pop()
        print(f"{name} was dealt {face} of {suit} (+{worth(face)})")
        if total + worth(face) > 21:
            print("BUST! Over 21.")
            print(f"Result for {name}: {total}")
            return total
        total += worth(face)


print("*** Welcome to Casino 21! Round 1 ***")
for person in people:
    print(f"{person['name']} has {person['points']:,} points and bets {person['bet']}")
for person in people:
    person["result"] = deal(person["name"])
house = deal("House")
for person in people:
    if person["result"] > house:
        person["points"] += person["bet"]
        print(f"{person['name']} wins {person['bet']}!")
    elif person["result"] < house:
        person["points"] -= person["bet"]
        print(f"{person['name']} loses {person['bet']}.")
    else:
        print(f"{person['name']} draws.")
for person in people:
    print(f"{person['name']} leaves with {person['points']:,} points")
print("Thanks for playing")
