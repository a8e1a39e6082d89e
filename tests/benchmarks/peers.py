"""Foreword beside Onboard and Presage, which run in this process with their English models.

    apt-get install --no-install-recommends onboard onboard-data presage libpresage-data

Onboard's module is compiled for the system's Python, so this one must have the same version.
"""

import ctypes
import sys
from xml.etree import ElementTree

from foreword import Predictor
from foreword.profile.profile import Profile
from tests.benchmarks.drivers import Server
from tests.benchmarks.keys import print_latencies
from tests.benchmarks.report import print_heading, print_targets, target
from tests.benchmarks.timing import race, requests_for

WRITERS = {"a new writer": 0, "a writer who has taught each 30,000 words": 30_000}
LIST_LENGTH = 6
# The peers read all the text that they are given at each call, and use only its last words.
RECENT_CHARACTERS = 200


def compare(inputs):
    requests = requests_for(inputs.typed(1000))
    for writer, words in WRITERS.items():
        print_heading(f"Peers, for {writer} ({len(requests):,} requests)")
        earlier = inputs.prose(words)
        try:
            peers = {"Onboard": Onboard(earlier), "Presage": Presage(earlier, inputs.new_path())}
        except (ImportError, OSError) as error:
            print(f"NOT MEASURED: {error}\n\n{__doc__}")
            return
        with (
            Predictor(profile=Profile(inputs.profile(words))) as predictor,
            Server(inputs.profile(words)) as server,
        ):
            server.open()
            server.answer("")
            latencies = race({"Library": Suggest(predictor), "LSP": server, **peers}, requests)
        print_latencies(latencies)
        library, lsp, onboard, presage = latencies.values()
        print_targets(
            target("Library p50 against Onboard's", library.p50 / onboard.p50, "at most", 1 / 8),
            target("LSP p50 against Onboard's", lsp.p50 / onboard.p50, "at most", 1 / 2),
            target("LSP p50 against Presage's", lsp.p50 / presage.p50, "at most", 1 / 2),
            target("LSP p99 against Presage's", lsp.p99 / presage.p99, "at most", 2),
        )


class Suggest:
    """The library's simplest call, which is given the whole text each time."""

    def __init__(self, predictor):
        self._predictor, self._text = predictor, ""

    def answer(self, keys):
        self._text += keys
        return self._predictor.suggest(self._text)


class Onboard:
    """A system model under a user's, which learns each sentence when it ends."""

    def __init__(self, earlier):
        sys.path.append("/usr/lib/python3/dist-packages/Onboard")
        import pypredict

        self._engine = pypredict
        english, self._personal = pypredict.DynamicModel(), pypredict.CachedDynamicModel()
        english.load("/usr/share/onboard/models/en_US.lm")
        # As Onboard's keyboard sets them, in its WPEngine.py.
        for model in (english, self._personal):
            model.smoothing = "abs-disc"
        self._personal.recency_smoothing = "jelinek-mercer"
        self._personal.recency_lambdas = [0.404, 0.831, 0.444]
        self._personal.recency_halflife = 96
        self._personal.recency_ratio = 0.811
        self._models = pypredict.overlay([english, self._personal])
        self._learn(earlier)
        self._recent = self._sentence = ""

    def answer(self, keys):
        self._recent = (self._recent + keys)[-RECENT_CHARACTERS:]
        finished, stop, self._sentence = (self._sentence + keys).rpartition(".")
        if stop:
            self._learn(finished)
        tokens = self._engine.tokenize_context(self._recent)[0]
        return self._models.predict(tokens, LIST_LENGTH, options=self._models.CASE_INSENSITIVE)

    def _learn(self, text):
        self._personal.learn_tokens(self._engine.tokenize_text(text)[0])


class Presage:
    """The C library with the system's settings. It learns as it predicts, here in memory."""

    def __init__(self, earlier, settings_file):
        settings = ElementTree.parse("/etc/presage.xml")
        settings.find(".//UserSmoothedNgramPredictor/DBFILENAME").text = ":memory:"
        settings.find(".//REPEAT_SUGGESTIONS").text = "yes"
        settings.write(settings_file)
        self._library = ctypes.CDLL("libpresage.so.1")
        self._presage = ctypes.c_void_p()
        self._recent = ""
        self._before, self._after = _Stream(), _Stream()
        streams = self._before.callback, None, self._after.callback, None
        if self._library.presage_new_with_config(
            *streams, bytes(settings_file), ctypes.byref(self._presage)
        ):
            raise OSError("Presage did not start.")
        self._library.presage_learn(self._presage, earlier.encode())

    def answer(self, keys):
        self._recent = (self._recent + keys)[-RECENT_CHARACTERS:]
        self._before.buffer.value = self._recent.encode()
        words = ctypes.POINTER(ctypes.c_char_p)()
        if self._library.presage_predict(self._presage, ctypes.byref(words)):
            return None
        best = words[0]
        self._library.presage_free_string_array(words)
        return best


class _Stream:
    """Text that Presage fetches through a callback."""

    def __init__(self):
        self.buffer = ctypes.create_string_buffer(4 * RECENT_CHARACTERS + 1)
        signature = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
        self.callback = signature(lambda _: ctypes.addressof(self.buffer))
