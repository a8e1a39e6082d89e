"""The one schema of settings. Editors and `config.toml` spell the names in camelCase."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import astuple

Smoothing: TypeAlias = Literal[
    "kneser-ney", "katz", "stupid-backoff", "simple-backoff", "good-turing", "interpolated"
]
Priority: TypeAlias = Literal["always", "habits", "blend"]

MAX_ORDER = 5
MAX_SUGGESTIONS = 200
CLOSING_MARKS = ",.;:!?)]}”…"
"""They take no space before them, so they take back that of `autoSpace`."""

Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
StrictShare: TypeAlias = Annotated[float, Meta(gt=0, lt=1)]


def about(description: str) -> Meta:
    return Meta(description=description)


class Section(Struct, frozen=True, kw_only=True, rename="camel", forbid_unknown_fields=True):
    """A group of settings."""


class Learning(Section, frozen=True):
    enabled: Annotated[bool, about("Learn your phrasing from what you type.")] = True
    exclude: Annotated[
        tuple[str, ...],
        about(
            "Where to learn nothing, besides the built-in secret files: glob patterns of files, "
            "`site:example.org` or `app:slack`."
        ),
    ] = ()
    applications: Annotated[
        tuple[str, ...], about("The applications in which the input method may learn.")
    ] = ()


class Personal(Section, frozen=True):
    priority: Annotated[
        Priority,
        about(
            "Which words stand first: all that you have used after the same two words (always), "
            "those used there twice (habits), or simply the likeliest (blend)."
        ),
    ] = "always"
    max_entries: Annotated[
        int,
        Meta(ge=1000, le=10_000_000),
        about("The most trigrams that the profile keeps. The stalest rare ones go first."),
    ] = 2_000_000
    sync_folder: Annotated[
        str, about("A synced folder through which this profile keeps in step with other machines.")
    ] = ""


class Phrases(Section, frozen=True):
    threshold: Annotated[
        Share, about("Ghost text grows while the whole phrase is at least this likely.")
    ] = 0.45
    max_words: Annotated[int, Meta(ge=1, le=30), about("The most words in one ghost text.")] = 10


class Sampling(Section, frozen=True):
    enabled: Annotated[
        bool, about("Draw suggestions at random, weighted by probability, instead of the top ones.")
    ] = False
    seed: Annotated[int, Meta(ge=0), about("The same seed and text give the same draw.")] = 0


class Neural(Section, frozen=True):
    enabled: Annotated[
        bool, about("Use the neural model, once it is installed. Off: n-grams alone.")
    ] = True
    budget_ms: Annotated[
        int,
        Meta(ge=0, le=60_000),
        about("How long a request waits for the neural model, in milliseconds."),
    ] = 50


class Settings(Section, frozen=True):
    enabled: Annotated[bool, about("Offer suggestions. While off, nothing is learned.")] = True
    disabled_in: Annotated[
        tuple[str, ...],
        about("Where to offer and learn nothing: `site:example.org` or `app:slack`."),
    ] = ()
    max_suggestions: Annotated[
        int, Meta(ge=1, le=MAX_SUGGESTIONS), about("The length of the list.")
    ] = 6
    open_threshold: Annotated[
        Share,
        about("After a space, the list opens by itself only if the best word is this likely."),
    ] = 0.15
    auto_space: Annotated[
        bool, about("Add a space after an accepted word. A space, mark or Enter takes it back.")
    ] = False
    words: Annotated[
        tuple[str, ...], about("Your own words, to be offered with exactly these capitals.")
    ] = ()
    shortcuts: Annotated[
        dict[str, str], about("A few letters, and the text that they offer, such as an address.")
    ] = {}
    project_words: Annotated[
        bool, about("Offer names and terms from other open documents and the workspace's prose.")
    ] = True
    model: Annotated[
        str,
        about(
            "A model's folder, or a language added with `foreword language add`. "
            "Empty: English, or the added language that each paragraph is in."
        ),
    ] = ""
    smoothing: Annotated[Smoothing, about("How n-gram counts become probabilities.")] = "kneser-ney"
    discount: Annotated[StrictShare, about("What katz takes from each count.")] = 0.5
    backoff_factor: Annotated[
        StrictShare, about("What stupid-backoff multiplies by for each shorter context.")
    ] = 0.4
    top_weight: Annotated[
        StrictShare, about("The weight of the highest order in good-turing and interpolated.")
    ] = 0.6
    order: Annotated[
        int, Meta(ge=1, le=MAX_ORDER), about("The longest n-grams of the model to use.")
    ] = MAX_ORDER
    collocates: Annotated[
        Share, about("The weight of evidence from the words five to seven places back.")
    ] = 0.0
    stop_word_penalty: Annotated[
        Share, about("The share of its score that a stop word, such as 'the', loses.")
    ] = 0.0
    repeat_penalty: Annotated[
        Share, about("The share of its score that a word you have just used loses.")
    ] = 0.0
    typos: Annotated[bool, about("Also offer words one slip away from what you typed.")] = True
    punctuation: Annotated[bool, about("Offer punctuation and emoticons too.")] = False
    profanity_filter: Annotated[
        bool, about("Offer no profanity unless you have used the word yourself.")
    ] = True
    learning: Learning = Learning()
    personal: Personal = Personal()
    phrases: Phrases = Phrases()
    sampling: Sampling = Sampling()
    neural: Neural = Neural()

    def __hash__(self) -> int:
        return hash(tuple(value for value in astuple(self) if value is not self.shortcuts))

    @property
    def may_learn(self) -> bool:
        return self.enabled and self.learning.enabled
