"""The casino games: a hand is the same in all three, and each has its own order of play and its own end."""
