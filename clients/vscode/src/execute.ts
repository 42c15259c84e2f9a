/** Runs a server command on a document. One that is not prose is shared only meanwhile. */

import * as vscode from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  ExecuteCommandRequest,
} from "vscode-languageclient/node";
import type { Client } from "./client";
import { SELECTOR } from "./prose";

interface Loan {
  /** A preview may stay open while other commands come and go. */
  commands: number;
  opened: Promise<void>;
  forwarding: vscode.Disposable;
}

const loans = new WeakMap<Client, Map<string, Loan>>();

export async function execute(
  client: Client,
  document: vscode.TextDocument,
  command: string,
  ranges: readonly vscode.Range[],
): Promise<unknown> {
  const convert = client.code2ProtocolConverter;
  const uri = convert.asUri(document.uri);
  const run = () =>
    client.sendRequest(ExecuteCommandRequest.type, {
      command,
      arguments: [uri, ...ranges.map((range) => convert.asRange(range))],
    });
  if (vscode.languages.match(SELECTOR, document)) {
    return run();
  }
  const current = loans.get(client) ?? new Map<string, Loan>();
  const loan = current.get(uri) ?? lend(client, document);
  loans.set(client, current.set(uri, loan));
  loan.commands += 1;
  try {
    await loan.opened;
    return await run();
  } finally {
    loan.commands -= 1;
    if (loan.commands === 0) {
      current.delete(uri);
      loan.forwarding.dispose();
      await client.sendNotification(
        DidCloseTextDocumentNotification.type,
        convert.asCloseTextDocumentParams(document),
      );
    }
  }
}

function lend(client: Client, document: vscode.TextDocument): Loan {
  const convert = client.code2ProtocolConverter;
  const { uri } = document;
  return {
    commands: 0,
    opened: client.sendNotification(
      DidOpenTextDocumentNotification.type,
      convert.asOpenTextDocumentParams(document),
    ),
    // By its address, since a preview may close the document and open it again.
    forwarding: vscode.workspace.onDidChangeTextDocument((change) => {
      if (change.document.uri.toString() === uri.toString()) {
        const params = convert.asChangeTextDocumentParams(change, uri, change.document.version);
        void client.sendNotification(DidChangeTextDocumentNotification.type, params);
      }
    }),
  };
}
