about: Three to six play.
players: {min: 3, max: 6}
