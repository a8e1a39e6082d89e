"""How the bundled English model is made. Run it with `python -m recipes.english`."""
