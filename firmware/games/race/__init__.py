"""The kit, words, screens and voice of every race game. `themes` has all that differs between them."""
