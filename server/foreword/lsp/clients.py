"""Where editors need different things from the server."""

from lsprotocol import types


def trigger_characters(client: types.ClientInfo | None) -> list[str]:
    """The characters at which the editor should open its list unasked."""
    name = client.name.lower() if client else ""
    return [" ", "'", "’", "-"] if "helix" in name else []
