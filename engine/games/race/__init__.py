"""Race games, as data: one set of rules, which a board file turns into Ludo, Goose or a game of your own."""
