"""`foreword serve`."""

import click


@click.command()
@click.option("--stdio", is_flag=True, help="Use standard input and output (the default).")
@click.option("--clientProcessId", hidden=True)  # editors may pass this, as the LSP suggests
def serve(**_: object) -> None:
    """Run the language server."""
    from foreword.lsp import main

    main.serve()
