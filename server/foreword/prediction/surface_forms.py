"""Writing a predicted word the way that this writer would: spelling, capitals and apostrophes."""

from functools import cached_property

from foreword.prediction.capitals import Case, recase
from foreword.prediction.context import CompletionContext
from foreword.prediction.spelling import variant
from foreword.text.tokens import fold, is_word

_CLEAR_LEAD = 2  # free choices by which the writer's capitals must lead to overrule the model's


class SurfaceForms:
    def __init__(self, context: CompletionContext) -> None:
        self._context = context
        self._lexicon = context.draft.lexicon
        self._usual: dict[str, str] = {}
        elsewhere = context.workspace.habits.tolist() if context.workspace else (0, 0)
        self._british, self._yo = (
            here or there
            for here, there in zip(self._lexicon.habits.tolist(), elsewhere, strict=True)
        )

    def write(self, word: str, typed: str) -> str:
        """The folded `word` as it should stand in place of `typed`."""
        if self._british:
            word = self._respell(word, typed)
        if word not in self._usual:
            self._usual[word] = self._usual_form(word, typed)
        usual = self._usual[word]
        if "ё" in usual or "ё" in typed:  # what the writer has typed stands
            letters = zip(usual, typed, strict=False)
            usual = (
                "".join(t if t in "её" and u in "её" else u for u, t in letters)
                + usual[len(typed) :]
            )
        text = recase(usual, typed.replace("’", "'"), self._context.case)
        if "'" in text and ("’" in typed or ("'" not in typed and self._context.draft.curly > 0)):
            return text.replace("'", "’")
        return text

    def carry_on(self, first: str, form: str) -> str:
        """The writer's own `form` as a later word of a phrase that opens with `first`."""
        if self._context.case is Case.UPPER and first.isupper():
            form = form.upper()
        return form.replace("'", "’") if self._context.draft.curly > 0 else form

    def _respell(self, word: str, typed: str) -> str:
        side, other = variant(word)
        if side * self._british >= 0 or not other.startswith(fold(typed)):
            return word
        if self._lexicon.count_of(word):
            return word
        return other if self._context.frequency(other) else word

    def _usual_form(self, word: str, typed: str) -> str:
        here, there = self._favourites(word)
        known = self._model_form(word, typed)
        if here and (form := self._after_same_word.get(self._lexicon.word_ids[word])):
            return form
        if not here and not there:
            here, there = (own and (own[0][:-2], own[1]) for own in self._favourites(word + "'s"))
        if known is None:
            return max(filter(None, (here, there)), key=lambda found: found[1] > 0)[0]
        if len(word) == 1 and known.isupper():
            return known  # the "i" of "i.e." says nothing about the word "I"
        for found in (here, there):
            if found and found[1] >= (_CLEAR_LEAD if found[0][1:].islower() else 1):
                return found[0]
        return known

    def _favourites(self, word: str) -> tuple[tuple[str, int] | None, tuple[str, int] | None]:
        """The usual form of a word, and its lead, in this file and in the workspace."""
        lexicon, workspace = self._lexicon, self._context.workspace
        here = lexicon.favourite(lexicon.word_ids[word]) if lexicon.count_of(word) else None
        return here, workspace.favourite(word) if workspace else None

    def _model_form(self, word: str, typed: str) -> str | None:
        if language := self._context.language(typed):
            model, number = language.model, language.id_of(word)
            if number != model.unknown:
                form = model.spelling(number)
                return form if self._yo > 0 else form.replace("ё", "е").replace("Ё", "Е")
        return None

    @cached_property
    def _after_same_word(self) -> dict[int, str]:
        """How words were last written after the one before the cursor: "York" after "New"."""
        before = self._context.surroundings.before
        if (
            not is_word(last := self._context.written[-1])
            or not last[0].isupper()
            or last.isupper()
        ):
            return {}
        forms = before[1:][before[:-1] == before[-1]][-50:]
        words = self._lexicon.word_of[forms].tolist()
        return {
            word: self._lexicon.forms[form]
            for word, form in zip(words, forms.tolist(), strict=True)
        }
