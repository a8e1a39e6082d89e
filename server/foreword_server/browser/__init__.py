"""The browser extension, as built from clients/browser, and its native messaging host."""
