"""How well a model and settings predict some text, and which settings do best."""
