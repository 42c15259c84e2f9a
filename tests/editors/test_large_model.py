"""The offer of the large model, and installing it in one step, from a stand-in for the hub."""

from editors.neovim import Neovim
from editors.rig import eventually, type_until
from editors.steps import await_text, start_file
from editors.vscode import VSCode
from processes import large_model_workers

INSTALLED = "The large model is installed"


def test_vscode_offers_it_once_and_installs_it(hub, launch):
    vscode = launch(VSCode, {"foreword.largeModel.enabled": True})
    start_file(vscode)
    eventually(vscode.messages, lambda told: "271 MB" in told and "1.5 times" in told)
    assert not hub.headers
    vscode.page.locator(".notifications-toasts").get_by_role("button", name="Install").click()
    eventually(vscode.messages, lambda told: INSTALLED in told)
    start_file(vscode, "")
    vscode.type("Thank you for ")
    assert vscode.answer() != "nothing"
    eventually(large_model_workers)


def test_neovim_offers_it_once_and_installs_it(hub, launch, tmp_path):
    neovim = launch(Neovim)
    start_file(neovim)
    neovim.keys("<Esc>")
    eventually(neovim.messages, lambda told: ":Foreword install" in told)
    assert not hub.headers

    again = Neovim(neovim.folder, neovim.nvim.funcs.environ())
    try:
        start_file(again)
        again.keys("<Esc>")
        again.settle()
        assert ":Foreword install" not in again.messages()
        assert "271 MB" in again.health()
    finally:
        again.close()

    neovim.keys(":Foreword install<CR>")
    eventually(neovim.messages, lambda told: INSTALLED in told)
    assert "271 MB" not in neovim.health()


def test_neovim_takes_a_phrase_word_by_word(launch):
    neovim = launch(Neovim)
    start_file(neovim)
    type_until(neovim, "Zorvath zhvi", neovim.ghost, lambda ghost: "marnip" in ghost)
    neovim.keys("<C-Right>")
    await_text(neovim, "Zorvath zhvillendor ")
    neovim.keys("<C-Right>,")
    await_text(neovim, "Zorvath zhvillendor marnip,")
