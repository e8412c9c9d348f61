"""How draughts looks and sounds: its kit, screens, words and voice."""
