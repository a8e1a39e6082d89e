"""The installed model, which loads and runs on a thread of its own."""

import atexit
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from foreword.errors import ForewordError, Notify
from foreword.neural import missing_runtime
from foreword.neural.installed import REMEDY, installed_model
from foreword.neural.words import IrregularForms

if TYPE_CHECKING:
    from foreword.neural.words.decoder import Decoder

WITHOUT_IT = "Suggestions come from the n-gram model alone."
WORDS_AT_ONCE = 5000


class Network:
    def __init__(self, words: Sequence[str], forms: IrregularForms, notify: Notify) -> None:
        """`words` is the lexicon, which may grow. `notify` hears once if the model is no use."""
        self._words, self._forms, self._notify = words, forms, notify
        self._decoder: Decoder | None = None
        self._loaded = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="neural", daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    def decoder(self, deadline: float) -> "Decoder | None":
        """None if the model has failed, or is not loaded by that `time.monotonic()`."""
        self._loaded.wait(deadline - time.monotonic())
        return self._decoder

    @property
    def has_failed(self) -> bool:
        return self._loaded.is_set() and self._decoder is None

    def close(self) -> None:
        """Returns at once, also while the model is loading."""
        self._closed = True
        if decoder := self._decoder:
            decoder.runner.stop()

    def _finish(self) -> None:
        """A process that ends while ONNX Runtime computes may crash."""
        self.close()
        self._thread.join()

    def _work(self) -> None:
        try:
            from foreword.neural.words.decoder import Decoder

            decoder = Decoder(installed_model(), self._words, self._forms)
            for size in range(0, len(self._words), WORDS_AT_ONCE):
                if self._closed:  # An editor that closes now must not wait for the rest.
                    return
                decoder.prepare(size + WORDS_AT_ONCE)
            self._decoder = decoder
            self._loaded.set()
            if not self._closed:
                self._decoder.runner.run()
        except ImportError:
            self._notify(f"{missing_runtime()} {WITHOUT_IT}")
        except ForewordError as error:
            self._notify(f"{error} {WITHOUT_IT}")
        except Exception as error:  # Its message might quote the writer's text.
            self._notify(f"The neural model failed ({type(error).__name__}). {REMEDY} {WITHOUT_IT}")
        finally:
            self._decoder = None
            self._loaded.set()
            atexit.unregister(self._finish)
