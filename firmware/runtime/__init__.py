"""The running device: the loop, its threads, and the devices as they come and go."""
