"""`foreword serve`."""

import sys

import click


@click.command()
@click.option("--stdio", is_flag=True, help="Use standard input and output (the default).")
@click.option("--clientProcessId", hidden=True)  # editors may pass this, as the LSP suggests
def serve(**_: object) -> None:
    """Run the language server."""
    # asyncio would load OpenSSL, 4 MB that a server with no network has no use for.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    from foreword.lsp import main

    main.serve()
