"""Turns an editor's changes into differences of n-gram counts.

`authorship` knows which characters the writer typed, and `provenance` decides that for new text.
`ngram_diff` counts what has changed in the typed prose. `removals` recognises text that comes
back, `bursts` a paste and `disk` a reload. `learner` takes each change through them all.
"""

from foreword.learning.learner import EditLearner
from foreword.learning.provenance import Clipboard

__all__ = ["Clipboard", "EditLearner"]
