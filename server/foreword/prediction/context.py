"""The place where a word is being typed: the text around it, and the language that it is in."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from foreword.large_model.next_tokens import LargeModel, NextTokens
from foreword.prediction.blocklist import Blocklist
from foreword.prediction.capitals import case_at, initials
from foreword.prediction.draft import Draft, Surroundings
from foreword.prediction.excerpt import screened
from foreword.prediction.languages import Language, Languages
from foreword.prediction.scripts import script_of
from foreword.prediction.workspace_ngrams import WorkspaceNgrams
from foreword.text.tokens import is_word, tokens

CONTEXT_TOKENS = 32  # those that decide the language, and that the LSTM reads after a jump


class Resources(NamedTuple):
    """What prediction draws on, beside the open file."""

    languages: Languages
    workspace: WorkspaceNgrams | None
    large_model: LargeModel | None
    blocklist: Blocklist


class CompletionContext:
    """Nothing here depends on the word's own letters, so it lasts for the whole word."""

    def __init__(
        self,
        draft: Draft,
        surroundings: Surroundings,
        excerpt: str,
        resources: Resources,
        previous: "CompletionContext | None" = None,
    ) -> None:
        """`excerpt` is the prose before the word, which only a large model needs."""
        self.draft, self.surroundings = draft, surroundings
        self._excerpt, self._resources = excerpt, resources
        languages, self.workspace, self.large_model, self.blocklist = resources
        lexicon, last = draft.lexicon, surroundings.before[-CONTEXT_TOKENS:]
        self.written = [lexicon.forms[form] for form in last.tolist()]
        """The last few tokens."""
        self.words = [lexicon.words[word] for word in lexicon.word_of[last].tolist()]
        """The same, folded."""
        self.case = case_at(self.written)
        self.script = languages.script_at(self.written)
        self.carried: dict[Hashable, Any] = dict(previous.carried) if previous else {}
        """What sources keep from one word to the next."""
        self._chosen: dict[str, Language | None] = {}
        self._next_tokens: NextTokens | None = None

    def after(self, text: str) -> "CompletionContext":
        """The context that there would be with `text` and a space typed here."""
        before, after = self.surroundings
        before = np.concatenate([before, self.draft.lexicon.number(tokens(text))])
        around, excerpt = Surroundings(before, after), f"{self._excerpt}{text} "
        return CompletionContext(self.draft, around, excerpt, self._resources, self)

    @cached_property
    def prose(self) -> str:
        """What the large model may read."""
        return screened(self._excerpt, self.blocklist)

    def prose_after(self, text: str) -> str:
        return screened(f"{self._excerpt}{text} ", self.blocklist)

    def next_tokens(self, language: Language | None) -> NextTokens | None:
        """What the large model expects of a word in this language, if it can say by now."""
        if not self.large_model or not language or language.code != "en":
            return None
        self._next_tokens = self._next_tokens or self.large_model.next_tokens(self.prose)
        return self._next_tokens

    def language(self, letters: str = "") -> Language | None:
        """The language of a word that starts with these letters, if a model fits the text."""
        script = script_of(letters) if letters else self.script
        if script not in self._chosen:
            self._chosen[script] = self._resources.languages.choose(script, self.written)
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
        if len(word) <= 2 and word in initials(self.words):
            return False
        language = self.language(word) if len(word) == 1 else None
        return not language or language.is_letter_word(word)
