"""A profile folder, and the ways in which tests teach it and look into it."""

from collections import Counter

from foreword.profile.profile import Profile
from foreword.profile.stored import StoredProfile
from foreword.text.tokens import key, occurrences, tokenize
from foreword.text.tokens.casing import split_surface


def changes(text, sign=1):
    return {each: sign * uses for each, uses in Counter(occurrences(tokenize(text))).items()}


def trigrams_of(*texts):
    found = (each for text in texts for each in occurrences(tokenize(text)))
    return Counter((two, one, key(split_surface(surface)[0])) for two, one, surface in found)


def after(profile, *context, weights=False):
    """The uses, or the weights, of each word after a context."""
    found = profile.followers(context)
    if found is None:
        return {}
    words = [profile.words[word] for word in found[0]]
    assert len(set(words)) == len(words)
    assert (found[1] > 0).all()
    return dict(zip(words, found[1 if weights else 2].tolist(), strict=True))


def stored_bytes(*folders):
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return b"".join(path.read_bytes() for path in files).lower()


def name(number):
    """A made-up word for each number."""
    return "zo" + "".join(
        ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru"][int(d)] for d in str(number)
    )


class Machine:
    def __init__(self, folder, most_entries=2_000_000):
        self.folder, self.messages = folder, []
        self.stored = StoredProfile(folder, most_entries, self.messages.append, lock_timeout=0.2)

    def open(self, **options):
        return Profile(self.folder, notify=self.messages.append, **options)

    def type(self, text, sign=1):
        """One editor's whole session."""
        profile = self.open()
        profile.record(changes(text, sign))
        profile.close()

    def learn(self, *texts):
        return self.stored.learn(texts)

    def sync(self, folder):
        self.stored.sync(folder, self.messages.append)

    def trigrams(self):
        counts = self.stored.read()
        keys, found = [key(split_surface(token)[0]) for token in counts.tokens], Counter()
        for two, one, surface, uses, *_ in counts.rows.tolist():
            found[keys[two], keys[one], keys[surface]] += uses
        return found

    def files(self, pattern):
        return sorted(self.folder.glob(pattern))
