"""Turns an editor's changes into differences of n-gram counts.

`authorship` knows which characters the writer typed. `ngram_diff` remembers the typed prose as it
was last counted, and counts what has changed since. `removals` recognises text that comes
back, `bursts` a paste and `disk` a reload, and `learner` takes each change through them.
"""

from foreword.learning.learner import EditLearner
from foreword.learning.provenance import Clipboard

__all__ = ["Clipboard", "EditLearner"]
