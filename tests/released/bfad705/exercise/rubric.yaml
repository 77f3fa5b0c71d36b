# What each requirement is worth: cardmachine grade SUBMISSIONS --rubric rubric.yaml

#out_of: 100      # scale the score to this
#untested: 0.5    # the share of its points that a requirement earns if another fault hides it
#bad_input: 2     # points for not crashing on input that the exercise leaves open

#languages:       # in place of --build and --run: the first whose file a submission has
#  java: {has: Main.java, build: javac -d bin *.java, run: java -cp bin Main}
#  python: {has: main.py, run: python3 main.py}

points:
  CE-01: 1    # The first player to empty their hand wins.
  CE-02: 1    # The usual deck has each of the 52 cards once.
  CE-04: 1    # The number of players is from two to four.
  CE-05: 1    # Each player starts with seven cards.
  CE-06: 1    # What the deal leaves is the draw deck, in the same order.
  CE-07: 1    # The next card after the deal starts the discard pile.
  CE-08: 1    # A card fits if its rank matches the top discard's.
  CE-09: 1    # A card fits if its suit matches the top discard's.
  CE-10: 1    # An eight always fits.
  CE-11: 1    # An eight sets the suit to its own; none is named.
  CE-12: 1    # A stuck player keeps drawing, and keeps the turn.
  CE-13: 1    # An empty draw deck is refilled with the shuffled discards, but for the top one.
  CE-14: 1    # start-game takes a number of players.
  CE-15: 1    # start-game also takes a deck, and whether to shuffle it.
  CE-17: 1    # play-card is a command.
  CE-18: 1    # draw-card is a command.
  CE-19: 1    # exit works at any time.
  CE-20: 1    # A new game announces the deal, and begins with Player 1.
  CE-21: 1    # The default is a shuffled standard deck.
  CE-22: 1    # The deck that is named is the one dealt.
  CE-23: 1    # Asking for a shuffle mixes the deck first.
  CE-24: 1    # Without a shuffle, the deck keeps its listed order.
  CE-25: 1    # The deal goes round the table a card at a time.
  CE-26: 1    # Only a card in the mover's own hand can be played.
  CE-27: 1    # A card that is not held, or is no card, is called invalid.
  CE-28: 1    # A card that matches nothing and is no eight cannot be played.
  CE-29: 1    # A misfit is called invalid, and its player tries again.
  CE-30: 1    # A played card goes from the hand to the top of the discards, and is announced.
  CE-31: 1    # Changed by these rules, from: Playing a card ends the turn.
  CE-32: 1    # Turns go round the table in seat order.
  CE-33: 1    # A drawn card goes from the draw deck to the end of the hand, and is announced.
  CE-34: 1    # The winning play is answered by one line that names the winner.
  CE-35: 1    # A new game can follow a win, and starts clean.
  CE-36: 1    # exit prints nothing, and the program's status is 0.
  CE-37: 1    # Changed by these rules, from: A whole game reads correctly from the welcome to the win.
  CE-38: 1    # The short and long start-game answer in the same form.
  CE-39: 1    # Drawing is allowed even with a card to play, unless an option forbids it.
  CE-40: 1    # An unknown command is named back.
  skip on a queen: 1    # After a queen, the next player misses a turn.
