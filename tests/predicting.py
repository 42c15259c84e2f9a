"""A text with a `$0` cursor goes in; what Foreword offers there comes out."""

from foreword.prediction.cursor import cursor_at
from foreword.prediction.draft import Draft
from foreword.prediction.from_workspace import Workspace
from foreword.prediction.languages import Languages
from foreword.prediction.memory import memorise
from foreword.prediction.predictor import Predictor
from foreword.text.bulk import Encoder
from foreword.text.markup import Markup, prose


def ask(text, markup=Markup.MARKDOWN, files=(), blocked=(), languages=None):
    workspace = None
    if files:
        encoder = Encoder()
        encoded = [encoder.encode(prose(file, Markup.MARKDOWN)) for file in files]
        workspace = Workspace(memorise(encoder.words, encoded))
    before, _, after = text.partition("$0")
    draft = Draft(before + after, markup)
    predictor = Predictor(languages or Languages(), workspace, blocked)
    return predictor, draft, cursor_at(draft, len(before))


def offers(text, **options):
    predictor, draft, cursor = ask(text, **options)
    return [suggestion.word for suggestion in predictor.complete(draft, cursor)]


def ghost(text, threshold=0.5, **options):
    predictor, draft, cursor = ask(text, **options)
    found = predictor.ghost(draft, cursor, threshold)
    return found and found.word
