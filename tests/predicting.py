"""A text with a `$0` cursor goes in; what Foreword offers there comes out."""

from foreword.prediction.draft import Draft, cursor_at
from foreword.prediction.languages import Languages
from foreword.prediction.predictor import Predictor
from foreword.prediction.workspace_counting import count_ngrams
from foreword.text.bulk import Encoder
from foreword.text.markup import Markup, prose


def ask(text, markup=Markup.MARKDOWN, files=(), blocked=(), languages=None, large_model=None):
    workspace = None
    if files:
        encoder = Encoder()
        encoded = [encoder.encode(prose(file, Markup.MARKDOWN)) for file in files]
        workspace = count_ngrams(encoder.words, encoded)
    before, _, after = text.partition("$0")
    draft = Draft(before + after, markup)
    predictor = Predictor(languages or Languages(), workspace, blocked, large_model=large_model)
    return predictor, draft, cursor_at(draft, len(before))


def offers(text, **options):
    predictor, draft, cursor = ask(text, **options)
    return [suggestion.word for suggestion in predictor.complete(draft, cursor)]


def listing(text, **options):
    predictor, draft, cursor = ask(text, **options)
    return [suggestion.word for suggestion in predictor.listing(draft, cursor)]


def results(text, trailing_space=False, **options):
    """The text after taking each item of the list, with `$0` where the cursor then is."""
    predictor, draft, cursor = ask(text, **options)
    before, _, after = text.partition("$0")
    start = before.removesuffix(cursor.typed)
    return [
        f"{start}{cursor.insertion(suggestion, trailing_space)}$0{after}"
        for suggestion in predictor.listing(draft, cursor)
    ]


def ghost(text, threshold=0.5, trailing_space=False, **options):
    """What the ghost text would put in place of the typed letters."""
    predictor, draft, cursor = ask(text, **options)
    found = predictor.ghost(draft, cursor, threshold, trailing_space)
    return found and cursor.insertion(found, trailing_space)


def is_quiet(text, **options):
    predictor, draft, cursor = ask(text, **options)
    return predictor.would_intrude(draft, cursor)
