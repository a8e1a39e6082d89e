"""The writer's own trigrams: counting, storing and exchanging them."""
