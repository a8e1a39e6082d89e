"""The suggester's words, joined by listed terms, and the writer's habits and shortcuts."""

from foreword.model.store import Model
from foreword.profile.profile import Profile
from foreword.settings import Settings
from foreword.suggest.habits import MARKS, habit_at
from foreword.suggest.lexicon import SHORT, is_whole_word, prefix_range
from foreword.suggest.request import Request
from foreword.suggest.spelling.typo_guard import USES_TO_TRUST
from foreword.suggest.suggester import Suggester, Suggestion
from foreword.suggest.terms import OWN, PROJECT, Term, TermList
from foreword.text.tokens import fold, key

SHORTCUT = "shortcut"
OWN_WORD_CHANCE = 3e-4
"""The probability given to each of the writer's listed words: about that of "house"."""
NAME_AFTER_A_CAPITAL = 10
"""How many times likelier a term is once a capital is typed in mid-sentence."""
LETTERS_FOR_A_NAME, LETTERS_FOR_A_TERM = 2, 3
HABIT = 0.5
"""The chance that a line which begins like a habit is that habit."""


class Completer:
    def __init__(self, model: Model, profile: Profile) -> None:
        self.model, self.suggester = model, Suggester(model, profile)
        self._profile = profile
        self._settings: Settings | None = None

    def complete(self, request: Request, limit: int) -> list[Suggestion]:
        self._read(request.settings)
        found = self._merged(request, self.suggester.complete(request, limit))
        found = [each for each in self._led_by_habit(request, found) if each.word != request.prefix]
        typed = fold(request.prefix)
        # Listed words and partly typed shortcuts that miss the list take its last rows.
        kept = [each for each in found[limit:] if each.source == OWN]
        kept = kept if len(typed) >= LETTERS_FOR_A_NAME else []
        for name in self._shortcuts_for(typed):
            if name == typed:
                found.insert(0, Suggestion(self._shortcuts[name], 1, SHORTCUT))
            else:
                kept.append(Suggestion(self._shortcuts[name], len(typed) / len(name), SHORTCUT))
        kept = kept[: limit // 2] if found else kept[:limit]
        return [each for each in found if each not in kept][: limit - len(kept)] + kept

    def likeliest(self, request: Request) -> Suggestion | None:
        """The most probable word, terms and habits included. It may be the typed word itself."""
        self._read(request.settings)
        best = self.suggester.likeliest(request)
        found = self._led_by_habit(request, self._merged(request, [best] if best else []))
        return max(found, key=lambda each: each.probability, default=None)

    def habit(self, request: Request) -> str | None:
        return habit_at(request, self.suggester.lexicon, self._profile)

    def top_share_after(self, request: Request, word: str) -> float:
        """How much one word dominates those that have followed this one, by plain counts.

        That is a cheap hint of whether a phrase goes on. Blending to be sure costs a whole list.
        """
        lexicon, window = self.suggester.lexicon, self.suggester.estimator.estimate(request).window
        pair = previous, last = window.ids.item(window.cursor - 1), lexicon.ids_of([word]).item()
        contexts = (each for each in (pair, pair[1:]) if all(map(lexicon.in_model, each)))
        known = filter(None, map(self.model.followers, contexts))
        counts = [(each.counts.max(initial=0), each.summary.total) for each in known]
        if own := self._profile.followers((lexicon.words[previous], lexicon.words[last])):
            counts.append((own[2].max(), own[2].sum()))
        else:
            uses = int(((window.ids[:-1] == previous) & (window.ids[1:] == last)).sum())
            counts.append((uses, uses))
        return max(int(top) / (int(total) + 1) for top, total in counts)  # One use proves little.

    def chance_of_ending(self, request: Request) -> float:
        """The probability that the typed letters are the whole word."""
        lexicon, typed = self.suggester.lexicon, fold(request.prefix)
        if not typed or request.prefix in request.settings.words:
            return bool(typed)
        whole = [
            word for word in lexicon.spelled(typed) if lexicon.words[word] == key(request.prefix)
        ]
        # A name that lacks its capital is still worth mending.
        if not whole or (request.prefix.islower() and lexicon.capital_shares.item(whole[0]) > 0.5):
            return 0
        is_own = len(typed) > SHORT and self._profile.uses(key(request.prefix)) >= USES_TO_TRUST
        if not (is_own or is_whole_word(self.model, key(request.prefix))):
            return 0  # It may be a typo, or the start of a word that was once left unfinished.
        scores = self.suggester.estimator.estimate(request).scores
        return scores.item(whole[0]) / (self._chance_of_prefix(request) or 1)

    def _chance_of_prefix(self, request: Request) -> float:
        matching = self.suggester.lexicon.starting_with(fold(request.prefix))
        return float(self.suggester.estimator.estimate(request).scores.take(matching).sum())

    def _read(self, settings: Settings) -> None:
        if settings is not self._settings:
            self._settings = settings
            words = [" ".join(entry.split()) for entry in settings.words]
            self._own = TermList(dict.fromkeys(words, OWN_WORD_CHANCE), OWN)
            # A name such as "Will" must not take the place of the ordinary word.
            self._forms = {key(form): form for form in words if not self._is_plain(form)}
            self._shortcuts = {fold(name): text for name, text in settings.shortcuts.items()}
            self._shortcut_names = sorted(self._shortcuts)

    def _shortcuts_for(self, typed: str) -> list[str]:
        if len(typed) < LETTERS_FOR_A_TERM:
            return [typed] if typed in self._shortcuts else []
        return self._shortcut_names[slice(*prefix_range(self._shortcut_names, typed))]

    def _is_plain(self, form: str) -> bool:
        word = self.model.id_of(key(form))
        return word is not None and self.model.capital_shares.item(word) < 0.5

    def _merged(self, request: Request, found: list[Suggestion]) -> list[Suggestion]:
        if self._forms:
            found = [
                each._replace(word=form) if (form := self._forms.get(key(each.word))) else each
                for each in found
            ]
        terms = self._terms(request) if request.prefix else []
        if not terms:
            return found
        others = self._chance_of_prefix(request)
        style = self.suggester.estimator.estimate(request).window.style
        if request.prefix[0].isupper() and style.capital_marks_name:
            others /= NAME_AFTER_A_CAPITAL
        total = others + sum(term.chance for term in terms)
        found = [each._replace(probability=each.probability * others / total) for each in found]
        for term in terms:
            _insert(found, Suggestion(term.form, term.chance / total, term.source))
        return found

    def _led_by_habit(self, request: Request, found: list[Suggestion]) -> list[Suggestion]:
        if not (habit := self.habit(request)):
            return found
        word = habit.split()[0].rstrip("".join(MARKS))
        own = next((each for each in found if key(each.word) == key(word)), None)
        chance = HABIT + (1 - HABIT) * (own.probability if own else 0)
        others = [
            e._replace(probability=(1 - HABIT) * e.probability) for e in found if e is not own
        ]
        return [Suggestion(own.word if own else word, chance, "profile"), *others]

    def _terms(self, request: Request) -> list[Term]:
        prefix, typed, terms = request.prefix, fold(request.prefix), []
        for term in (t for each in (self._own, *request.terms) for t in each.starting_with(typed)):
            if term.source == PROJECT:
                is_name = not term.form.islower()
                if len(typed) < (LETTERS_FOR_A_NAME if is_name else LETTERS_FOR_A_TERM):
                    continue
                if prefix[0].isupper() and not is_name:
                    term = term._replace(form=term.form.capitalize())
            if not any(map(self._profile.is_forgotten, key(term.form).split())):
                terms.append(term)
        return terms


def _insert(found: list[Suggestion], new: Suggestion) -> None:
    """Inserts a term by its probability, and merges it with the same word if that is listed.

    It does not displace a word from the writer's profile.
    """

    def is_same(other: Suggestion) -> bool:
        return other.word == new.word or (new.source != OWN and key(other.word) == key(new.word))

    latest = next((at for at, other in enumerate(found) if is_same(other)), len(found))
    if latest < len(found):
        old = found.pop(latest)
        kept = old if old.probability > new.probability or old.source == OWN else new
        new = kept._replace(probability=old.probability + new.probability)
    outranked = (
        at
        for at, other in enumerate(found[:latest])
        if other.probability < new.probability and other.source != "profile"
    )
    found.insert(next(outranked, latest), new)
