"""Line ends, as editors count them: "\\n", "\\r\\n" and "\\r", but no form feed or the like."""


def with_newlines(text: str) -> str:
    """Every line end as "\\n", with no offset moved: the "\\r" of a pair becomes a space."""
    return text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text


def unified(text: str) -> str:
    """Every line end as one "\\n"."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
