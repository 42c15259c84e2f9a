/** Redact Postcodes and Find Similar Documents. */

import * as vscode from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  ExecuteCommandRequest,
} from "vscode-languageclient/node";
import type { Client } from "./client";
import { SELECTOR } from "./prose";

export type EditorCommand = (client: Client, editor: vscode.TextEditor) => Promise<void>;

interface Match {
  uri: string;
  title: string;
  score: number;
  terms: string[];
}

/** Always the whole file: a forgotten selection must not leave postcodes behind. */
export const redactPostcodes: EditorCommand = async (client, { document }) => {
  await execute(client, document, "foreword.redactPostcodes");
};

export const findSimilar: EditorCommand = async (client, { document, selection }) => {
  const passage = selection.isEmpty ? [] : [client.code2ProtocolConverter.asRange(selection)];
  const matches = (await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Finding similar documents" },
    () => execute(client, document, "foreword.findSimilar", ...passage),
  )) as Match[];
  if (matches.length === 0) {
    return; // The server has said why.
  }
  const items = matches.map((match) => {
    const uri = client.protocol2CodeConverter.asUri(match.uri);
    const percent = Math.round(match.score * 100).toString();
    return {
      uri,
      label: withoutIcons(match.title),
      description: withoutIcons(`${percent}% · ${vscode.workspace.asRelativePath(uri)}`),
      detail: withoutIcons(match.terms.join(", ")),
    };
  });
  const choice = await vscode.window.showQuickPick(items, {
    placeHolder: `Documents similar to ${selection.isEmpty ? "this one" : "the selection"}`,
    matchOnDescription: true,
    matchOnDetail: true,
  });
  if (choice) {
    await vscode.window.showTextDocument(choice.uri);
  }
};

/** A quick pick draws "$(name)" as an icon. */
function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

/** Runs a server command. A document that is not prose is shared only while it runs. */
async function execute(
  client: Client,
  document: vscode.TextDocument,
  command: string,
  ...rest: unknown[]
): Promise<unknown> {
  const convert = client.code2ProtocolConverter;
  const run = () =>
    client.sendRequest(ExecuteCommandRequest.type, {
      command,
      arguments: [convert.asUri(document.uri), ...rest],
    });
  if (vscode.languages.match(SELECTOR, document)) {
    return run();
  }
  await client.sendNotification(
    DidOpenTextDocumentNotification.type,
    convert.asOpenTextDocumentParams(document),
  );
  const forwarding = vscode.workspace.onDidChangeTextDocument((change) => {
    if (change.document === document) {
      const params = convert.asChangeTextDocumentParams(change, document.uri, document.version);
      void client.sendNotification(DidChangeTextDocumentNotification.type, params);
    }
  });
  try {
    return await run();
  } finally {
    forwarding.dispose();
    await client.sendNotification(
      DidCloseTextDocumentNotification.type,
      convert.asCloseTextDocumentParams(document),
    );
  }
}
