about: Three to six play.
for: crazy-eights
players: {min: 3, max: 6}
