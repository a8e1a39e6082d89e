"""Names and terms from the other documents of a project. They are offered, and never learned."""
