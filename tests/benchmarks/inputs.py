"""The text to type, and documents and profiles of any size that do not hold that text."""

import random
import re
import shutil
import string
import tempfile
from itertools import cycle, islice
from pathlib import Path

from foreword.errors import ForewordError
from foreword.files import read_text
from foreword.profile.profile import Profile
from foreword.readers.sources import find_texts

TYPED_WORDS = 1500
LEAST_WORDS = 10_000
REPLACED_SHARE = 0.3
COINED_SHARE = 0.01


class Inputs:
    def __init__(self, paths, folder):
        text = "\n\n".join(read_text(path).strip() for path in find_texts(paths))
        runs = re.findall(r"(\S+)(\s*)", text)
        if len(runs) < LEAST_WORDS:
            raise ForewordError(f"Give at least {LEAST_WORDS:,} words, not {len(runs):,}.")
        self._earlier, self._typed = runs[:-TYPED_WORDS], runs[-TYPED_WORDS:]
        self._folder = folder

    def typed(self, words=TYPED_WORDS):
        return "".join(map("".join, self._typed[:words]))

    def prose(self, words):
        """The earlier text, and then altered copies: plain ones would teach a profile nothing."""
        chance = random.Random(0)
        plain = [word for word, _ in self._earlier if word.isalpha()]

        def altered(word):
            draw = chance.random()
            if draw > REPLACED_SHARE or not word.isalpha():
                return word
            other = chance.choice(plain)
            return word[:4] + other[-4:].lower() if draw < COINED_SHARE else other

        more = islice(cycle(self._earlier), max(0, words - len(self._earlier)))
        runs = self._earlier[:words] + [(altered(word), space) for word, space in more]
        return "".join(map("".join, runs))

    def document(self, characters):
        return self.prose(characters // 4)[:characters]

    def file(self, words):
        path = self._folder / f"{words}.txt"
        if not path.exists():
            path.write_text(self.prose(words), encoding="utf-8")
        return path

    def profile(self, words=0):
        """The folder of a new profile that has learned a text of so many words."""
        if not words:
            return self.new_path()
        original = self._folder / f"{words}.profile"
        if not original.exists():
            profile = Profile(original)
            profile.learn(read_text(self.file(words)), "plain")
            profile.close()
        return shutil.copytree(original, self.new_path())

    def new_path(self):
        return Path(tempfile.mkdtemp(dir=self._folder), "new")


def made_up_names(count):
    chance = random.Random(0)
    return ["".join(chance.choices(string.ascii_lowercase, k=8)).title() for _ in range(count)]
