"""The place where a word is being typed, and the candidates for it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Mask
from foreword.prediction.capitals import Case, case_at, initials
from foreword.prediction.draft import Draft, Surroundings
from foreword.prediction.from_file import FileEvidence
from foreword.prediction.from_model import ModelEvidence
from foreword.prediction.from_workspace import Workspace, WorkspaceEvidence
from foreword.prediction.languages import Language, Languages
from foreword.prediction.network import State
from foreword.prediction.scripts import script_of
from foreword.text.tokens import fold, is_word

_CONTEXT = 32  # tokens that decide the language, and that the network reads after a jump

_FILE = slice(0, FileEvidence.WORD_FEATURES)
_WORKSPACE = slice(_FILE.stop, _FILE.stop + WorkspaceEvidence.WORD_FEATURES)
_LEFT = _WORKSPACE.stop  # the letters still to type
_IS_TYPED, _IS_OTHER = _LEFT + 1, _LEFT + 2
_MODEL = slice(_LEFT + 3, _LEFT + 3 + ModelEvidence.WORD_FEATURES)


class Candidates(NamedTuple):
    words: list[str]
    may_offer: Mask
    place: Floats
    features: Floats
    """A row for each word, then one that stands for every other word."""


class Gap:
    """Whatever does not depend on the word's own letters is worked out once, here."""

    def __init__(
        self,
        draft: Draft,
        surroundings: Surroundings,
        languages: Languages,
        workspace: Workspace | None,
        previous: "Gap | None",
    ) -> None:
        self.draft, self.surroundings, self.workspace = draft, surroundings, workspace
        self._languages = languages
        lexicon = draft.lexicon
        before, after = (lexicon.word_of[forms] for forms in surroundings)
        self.written = [lexicon.forms[form] for form in surroundings.before[-_CONTEXT:].tolist()]
        self.context = [lexicon.words[word] for word in before[-_CONTEXT:].tolist()]
        self.case = case_at(self.written)
        self._file = FileEvidence(draft, before, after)
        self._others = WorkspaceEvidence(workspace, self.context) if workspace else None
        self._script = languages.script_at(self.written)
        self._models: dict[str, ModelEvidence | None] = {}
        self._readings: dict[Language, tuple[list[str], State]] = (
            dict(previous._readings) if previous else {}
        )

    def model(self, typed: str) -> ModelEvidence | None:
        script = script_of(typed) if typed else self._script
        if script not in self._models:
            language = self._languages.choose(script, self.written)
            self._models[script] = (
                ModelEvidence(language, self.context, self._read(language)) if language else None
            )
        return self._models[script]

    def chance_of_word(self) -> float:
        """The chance that a word comes here, rather than a mark, a number or a new paragraph."""
        model = self.model("")
        return self._file.chance_of_word(model.word_share if model else 0.8)

    def chance_of_ending(self, word: str) -> float:
        """The chance that a clause ends with this folded word."""
        model = self.model(word)
        return model.language.chance_of_ending([*self.context, word]) if model else 0.15

    def chance_after(self, word: str, token: str) -> float:
        """The model's probability of a folded token after `word` here; 0 if it cannot say."""
        model = self.model(word)
        return model.language.chance([*self.context, word], token) if model else 0.0

    def frequency(self, token: str) -> float:
        """A folded token's share of ordinary text; 0 if no model has it."""
        model = self.model(token if is_word(token) else "")
        return model.language.frequency(token) if model else 0.0

    def uses(self, word: str) -> int:
        """How often the writer has used a folded word, in this file and the workspace."""
        elsewhere = self.workspace.count_of(word) if self.workspace else 0
        return self.draft.lexicon.count_of(word) + elsewhere

    def stands_alone(self, word: str) -> bool:
        """False for a letter that is only an initial, or part of an abbreviation like "a.m."."""
        if len(word) > 1:
            return True
        model = self.model(word)
        is_word_too = not model or model.language.is_letter_word(word)
        return is_word_too and word not in initials(self.context)

    def candidates(
        self, typed: str, ending: str = "", nominees: Sequence[str] = ()
    ) -> Candidates | None:
        """The likeliest words that start as `typed`, the likeliest that also have `ending`."""
        prefix = fold(typed)
        model = self.model(typed)
        sources = [source for source in (model, self._file, self._others) if source]
        words = [word for source in sources for word in source.nominate(prefix)]
        if ending:
            words += (word for source in sources for word in source.nominate_ending(prefix, ending))
        words = list(dict.fromkeys([*words, *nominees]))
        if not prefix and any(map(is_word, self.context)):
            words = [w for w in words if script_of(w) == self._script or self._is_borrowed(w)]
        if not words:
            return None
        features = np.zeros((len(words) + 1, _MODEL.stop), np.float32)
        self._file.testify(words, features[:-1, _FILE])
        if self._others:
            self._others.testify(words, features[:-1, _WORKSPACE])
        # One use in this file vouches for a word. Elsewhere it takes two, since one may be a typo.
        support = features[:-1, _FILE.start] + features[:-1, _WORKSPACE.start] / 2
        may_offer = support >= 1
        if model:
            offered, typos = model.testify(words, features[:, _MODEL])
            may_offer = offered | (support >= 1 + 2 * typos)
        features[:-1, _LEFT] = [len(word) - len(prefix) for word in words]
        features[:-1, _IS_TYPED] = features[:-1, _LEFT] == 0
        features[-1, _IS_OTHER] = 1
        np.log1p(features[:, :_IS_TYPED], out=features[:, :_IS_TYPED])
        place = [
            *self._file.place,
            *(self._others.place if self._others else [0] * WorkspaceEvidence.PLACE_FEATURES),
            *(model.place if model else [0] * ModelEvidence.PLACE_FEATURES),
            *(not prefix, len(prefix) == 1, min(len(prefix), 8)),
            *(typed[:1].isupper(), self.case is not Case.USUAL),
        ]
        return Candidates(words, may_offer, np.array(place, np.float32), features)

    def _is_borrowed(self, word: str) -> bool:
        """Whether the writer puts this word of another script here, as a term or in a name."""
        last = self.context[-1]
        own = (source for source in (self._file, self._others) if source)
        if not is_word(last) or not any(source.has_followed(word) for source in own):
            return False
        if script_of(last) == self._script:
            return True
        lexicon = self.draft.lexicon
        elsewhere = self.workspace.favourite(word) if self.workspace else None
        is_name = lexicon.capitalised.item(lexicon.word_ids.get(word, -1)) > 0
        return is_name or bool(elsewhere and elsewhere[0][0].isupper())

    def _read(self, language: Language) -> State | None:
        """The network's state here: that of the last gap, and the few tokens since."""
        if not language.network:
            return None
        known, state = self._readings.get(language, ([], language.network.start))
        fresh = _continuation(known, self.context)
        if fresh is None:
            fresh, state = self.context, language.network.start
        if fresh:
            state = language.network.read(state, [language.entry(word)[2:] for word in fresh])
        self._readings[language] = self.context, state
        return state


def _continuation(known: list[str], context: list[str]) -> list[str] | None:
    """The tokens that `context` adds to `known`, if it carries on from there."""
    for added in range(min(12, len(context))):
        kept = len(context) - added
        if context[:kept] == known[-kept:] and len(context) == min(len(known) + added, _CONTEXT):
            return context[kept:]
    return None
