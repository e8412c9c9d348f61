"""Generated pictures of things of every form, and the training of the network that tells them apart."""
