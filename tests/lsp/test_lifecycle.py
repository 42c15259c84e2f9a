import json
import subprocess

from lsprotocol import types

from lsp_session import SERVER, capabilities, session


def framed(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def converse(*messages):
    sent = framed(*messages)
    done = subprocess.run(SERVER, input=sent, capture_output=True, timeout=60, check=False)
    parts = done.stdout.decode().split("Content-Length")[1:]
    return done, [json.loads(part.partition("\r\n\r\n")[2]) for part in parts]


def test_bad_messages_get_errors_and_no_text_reaches_the_log():
    secret = {"textDocument": {"uri": "untitled:a", "text": "zorblax"}, "position": "zorblax"}
    done, answers = converse(
        {"id": 1, "method": "textDocument/completion", "params": secret},
        {"id": 2, "method": "initialize", "params": {"capabilities": {}, "processId": None}},
        {"method": "textDocument/didOpen", "params": secret},
        {"id": 3, "method": "textDocument/codeAction", "params": secret},
        {"method": "$/cancelRequest", "params": {"id": 3}},
        {"id": 4, "method": "no/suchMethod", "params": secret},
        {"id": 5, "method": "shutdown"},
        {"id": 6, "method": "textDocument/completion", "params": secret},
        {"method": "exit"},
    )
    codes = [answer.get("error", {}).get("code") for answer in answers]
    assert codes == [-32002, None, -32602, -32601, None, -32600]
    assert done.returncode == 0
    assert b"didOpen" in done.stderr
    assert b"zorblax" not in done.stderr


def test_the_server_ends_when_the_editor_goes_away_during_indexing(tmp_path):
    (tmp_path / "note.md").write_text("Some words.")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    able = {"window": {"workDoneProgress": True}}
    start = {"capabilities": able, "processId": None, "rootUri": tmp_path.as_uri()}
    with subprocess.Popen(SERVER, bufsize=0, **pipes) as server:
        try:
            server.stdin.write(framed({"id": 1, "method": "initialize", "params": start}))
            server.stdin.write(framed({"method": "initialized", "params": {}}))
            heard = b""
            while b"workDoneProgress/create" not in heard:
                heard += server.stdout.read(4096)
            server.stdout.close()
            server.stdin.close()
            assert server.wait(timeout=30) == 1
        finally:
            server.kill()


async def test_a_client_without_code_action_literals_gets_commands():
    able = capabilities()
    able.text_document.code_action = types.CodeActionClientCapabilities()
    async with session(able=able) as editor:
        at = editor.open("Send it to N1 9GU.")
        document, context = (
            types.TextDocumentIdentifier("untitled:draft"),
            types.CodeActionContext([]),
        )
        params = types.CodeActionParams(document, types.Range(at, at), context)
        commands = await editor.client.text_document_code_action_async(params)
        assert "foreword.redactPostcodes" in [command.command for command in commands]
