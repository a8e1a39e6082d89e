"""The neural source as the predictor sees it. It loads and runs on a thread of its own."""

import atexit
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from foreword.arrays import Floats, Ids
from foreword.errors import ForewordError, Notify
from foreword.neural import MISSING_EXTRA
from foreword.neural.installed import REMEDY, installed_model

if TYPE_CHECKING:
    from foreword.neural.words.mixer import Mixer

WITHOUT_IT = "Suggestions come from the n-gram model alone."


class NeuralSource:
    def __init__(self, words: Sequence[str], notify: Notify) -> None:
        """`words` is the lexicon, which may grow. `notify` hears once if the model is no use."""
        self._words = words
        self._notify = notify
        self._mixer: Mixer | None = None
        self._loaded = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="neural", daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    def anticipate(self, text: str) -> None:
        """Starts work on the word after `text`. Keep the text's beginning the same if you can."""
        if mixer := self._mixer:
            mixer.anticipate(text)

    def mix(
        self, text: str, blend: Floats, candidates: Ids | None, deadline: float
    ) -> Floats | None:
        """New scores for the word after `text`, of the candidates or, for None, of all words.

        `blend` scores the lexicon. Returns None if the network has not answered by `deadline`,
        which is a `time.monotonic()`.
        """
        self._loaded.wait(deadline - time.monotonic())
        mixer = self._mixer
        return mixer.mix(text, blend, candidates, deadline) if mixer else None

    def capital_share(self, text: str, word: int) -> float | None:
        """How likely the word is to take a capital, if `text` is what was last mixed for."""
        mixer = self._mixer
        return mixer.capital_share(text, word) if mixer else None

    def close(self) -> None:
        """Returns at once, also while the model is loading."""
        self._closed = True
        if mixer := self._mixer:
            mixer.runner.stop()

    def _finish(self) -> None:
        """A process that ends while ONNX Runtime computes may crash."""
        self.close()
        self._thread.join()

    def _work(self) -> None:
        try:
            self._mixer = self._load()
            self._loaded.set()
            if not self._closed:
                self._mixer.runner.run()
        except ImportError:
            self._notify(f"{MISSING_EXTRA} {WITHOUT_IT}")
        except ForewordError as error:
            self._notify(f"{error} {WITHOUT_IT}")
        except Exception as error:  # Its message might quote the writer's text.
            self._notify(f"The neural model failed ({type(error).__name__}). {REMEDY} {WITHOUT_IT}")
        finally:
            self._mixer = None
            self._loaded.set()
            atexit.unregister(self._finish)

    def _load(self) -> "Mixer":
        from foreword.neural.words.mixer import Mixer

        return Mixer(installed_model(), self._words)
