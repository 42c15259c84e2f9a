/** Find Similar Documents. */

import * as vscode from "vscode";
import type { Client } from "./client";
import { execute } from "./execute";

export type EditorCommand = (client: Client, editor: vscode.TextEditor) => Promise<void>;

interface Match {
  uri: string;
  title: string;
  score: number;
  terms: string[];
}

export const findSimilar: EditorCommand = async (client, { document, selection }) => {
  const passage = selection.isEmpty ? [] : [selection];
  const matches = (await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Finding similar documents" },
    () => execute(client, document, "foreword.findSimilar", passage),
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
