"""Whoever takes no suggestion gets the file that they would get without Foreword."""

import random

import pytest

from editors.neovim import Neovim
from editors.neovim_setups import MARKUP_SERVER, SETUPS, init_file
from editors.rig import REPOSITORY
from editors.steps import LESSON, start_file

WORDS = "Quorm vel|Quorm|Zorvath zhvi|Zorvath|thank you for|tea|milk|teh|inf|спасибо за|при|don't"
ENDINGS = [" ", " ", " ", " ", ", ", ". ", "<CR>", "<CR>", "<CR>- ", " (", ") ", ' "', " [", "  "]
EDITS = """
<BS> <BS><BS><BS> <Del> <C-w> <C-u> <C-t> <C-d> <C-e> <C-y> <C-j> <Tab> <Up> <Down> <Left> <Right>
<Home> <End> <C-v><Tab> <C-k>e' <C-r>. <C-a> <C-g>u <C-o>b <C-]> PASTE PASTE
<Esc>.a <Esc>ua <Esc>u<C-r>a <Esc>o <Esc>bi <Esc>bcw <Esc>2a <Esc>qqatea<CR>vel<Esc>q@qa
""".split()
OPTIONS = ["textwidth=0", "textwidth=30", "textwidth=24 formatoptions+=aw", "textwidth=72"]


def strokes(seed):
    """Keys to send, some one at a time and some in a burst."""
    rng = random.Random(seed)
    for _ in range(30):
        word = rng.choice(WORDS.split("|"))
        yield from [word] if rng.random() < 0.5 else [word[:-2], *word[-2:]]
        for keys in rng.choices([ENDINGS, EDITS], k=rng.randint(1, 2)):
            yield rng.choice(keys)
    yield "<Esc>"


@pytest.fixture
def compare(request, launch, tmp_path):
    """Types the same keys with and without Foreword, and compares the texts after each."""

    def run(setup, suffix, seeds):
        editors = [
            launch(Neovim, init_file(request, setup, repository), under=tmp_path / name)
            for name, repository in (("with", REPOSITORY), ("without", None))
        ]
        helped, plain = editors
        offers = 0
        for seed in seeds:
            for editor in editors:
                start_file(editor, LESSON, suffix, served=editor is helped)
                editor.nvim.command(f"setlocal {OPTIONS[seed % len(OPTIONS)]}")
                editor.nvim.command("iabbrev <buffer> teh the")
            sent = []
            for keys in ["x<Esc>a<BS>", *strokes(seed)]:
                is_offered = bool(helped.words() or helped.ghost())
                offers += is_offered
                if keys == "<Tab>" and is_offered:
                    continue
                sent.append(keys)
                for editor in editors:
                    if keys == "PASTE":
                        editor.nvim.api.paste("thank you ", True, -1)
                    else:
                        editor.keys(keys)
                assert helped.text() == plain.text(), f"seed {seed}, after {sent[-12:]}"
        assert offers > 15 * len(seeds)
        assert "stack traceback" not in helped.messages()

    return run


@pytest.mark.parametrize("name", SETUPS)
def test_the_same_keys_give_the_same_text(compare, name):
    compare(SETUPS[name], ".txt", range(4))


@pytest.mark.parametrize("suffix", [".md", ".tex", ".eml"])
def test_with_the_options_of_a_file_type(compare, suffix):
    compare("", suffix, range(4, 8))


@pytest.mark.parametrize("suffix", [".html", ".typ"])
def test_beside_another_server(compare, suffix):
    compare(MARKUP_SERVER, suffix, range(8, 12))
