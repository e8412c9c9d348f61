"""Where the board and the camera are."""
