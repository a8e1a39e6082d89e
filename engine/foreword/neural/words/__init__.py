"""From the probabilities of tokens to those of words."""
