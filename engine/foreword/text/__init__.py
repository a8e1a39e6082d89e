"""From raw text to what can be counted: prose spans, tokens and the cursor's context."""
