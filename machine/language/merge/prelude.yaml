# Lies under every game: the messages that the engine itself says. A game may reword any of them.
messages:
  welcome(text game): "Welcome to {game}.  Enter commands.  Type 'exit' to end."
  hint: "Type 'help' for the commands."
  unknown_command(text word): "Unknown command {word}"
  usage(text usage): "Usage: {usage}"
  unknown_deck(text word, text decks): "There is no deck {word}. The decks are {decks}."
  unknown_player(text word, text usage): "There is no player {word}. Usage: {usage}"
  not_now(text command): "You cannot use {command} now. Type 'moves' to see what you can do."
  refused(text clause): "That is not allowed; this must hold: {clause}."
