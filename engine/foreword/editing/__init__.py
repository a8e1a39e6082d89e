"""The open documents: their edits, what was offered in them, and what was accepted."""
