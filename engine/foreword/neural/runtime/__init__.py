"""Running the network on tokens, on a thread of its own."""
