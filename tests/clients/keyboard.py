import time


def type_keys(editor, keys):
    """One at a time, as a very fast typist would. Keys that come all at once are a paste."""
    for key in keys:
        editor.type(key)
        time.sleep(0.05)
