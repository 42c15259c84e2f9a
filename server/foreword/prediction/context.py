"""The place where a word is being typed: the text around it, and the language that it is in."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from foreword.prediction.capitals import case_at, initials
from foreword.prediction.draft import Draft, Surroundings
from foreword.prediction.languages import Language, Languages
from foreword.prediction.scripts import script_of
from foreword.prediction.workspace_ngrams import WorkspaceNgrams
from foreword.text.tokens import is_word, tokens

CONTEXT_TOKENS = 32  # those that decide the language, and that the LSTM reads after a jump


class CompletionContext:
    """Nothing here depends on the word's own letters, so it lasts for the whole word."""

    def __init__(
        self,
        draft: Draft,
        surroundings: Surroundings,
        languages: Languages,
        workspace: WorkspaceNgrams | None,
        previous: "CompletionContext | None" = None,
    ) -> None:
        self.draft, self.surroundings, self.workspace = draft, surroundings, workspace
        lexicon, last = draft.lexicon, surroundings.before[-CONTEXT_TOKENS:]
        self.written = [lexicon.forms[form] for form in last.tolist()]
        """The last few tokens."""
        self.words = [lexicon.words[word] for word in lexicon.word_of[last].tolist()]
        """The same, folded."""
        self.case = case_at(self.written)
        self.script = languages.script_at(self.written)
        self.carried: dict[Hashable, Any] = dict(previous.carried) if previous else {}
        """What sources keep from one word to the next."""
        self._languages = languages
        self._chosen: dict[str, Language | None] = {}

    def after(self, text: str) -> "CompletionContext":
        """The context that there would be with `text` and a space typed here."""
        before, after = self.surroundings
        before = np.concatenate([before, self.draft.lexicon.number(tokens(text))])
        around = Surroundings(before, after)
        return CompletionContext(self.draft, around, self._languages, self.workspace, self)

    def language(self, letters: str = "") -> Language | None:
        """The language of a word that starts with these letters, if a model fits the text."""
        script = script_of(letters) if letters else self.script
        if script not in self._chosen:
            self._chosen[script] = self._languages.choose(script, self.written)
        return self._chosen[script]

    def frequency(self, token: str) -> float:
        """A folded token's share of ordinary text; 0 if no model has it."""
        language = self.language(token if is_word(token) else "")
        return language.frequency(token) if language else 0.0

    def uses(self, word: str) -> int:
        """How often the writer has used a folded word, in this file and the workspace."""
        elsewhere = self.workspace.count_of(word) if self.workspace else 0
        return self.draft.lexicon.count_of(word) + elsewhere

    def stands_alone(self, word: str) -> bool:
        """False for a letter that is only an initial, or part of an abbreviation like "a.m."."""
        if len(word) > 1:
            return True
        language = self.language(word)
        is_word_too = not language or language.is_letter_word(word)
        return is_word_too and word not in initials(self.words)
