"""The writer's own trigrams: learning them from edits, storing and exchanging them."""
