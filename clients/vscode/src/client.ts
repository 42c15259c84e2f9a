/** The language client, and the choice between ghost text and the list. */

import * as vscode from "vscode";
import {
  InlineCompletionRequest,
  InlineCompletionTriggerKind,
  LanguageClient,
  RevealOutputChannelOn,
  type InitializeParams,
} from "vscode-languageclient/node";
import type { Program } from "./program";
import { isProse, SELECTOR } from "./prose";

/** The list opens at most keys, and a longer one would hide the text below. */
const LIST_ROWS = 5;

export class Client extends LanguageClient {
  constructor(program: Program, cwd: string, log: vscode.LogOutputChannel) {
    super(
      "foreword",
      "Foreword",
      { ...program, options: { cwd } },
      {
        documentSelector: SELECTOR,
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          provideInlineCompletionItems: (document, position, context, token, next) =>
            isProse(document) ? next(document, position, context, token) : [],
          provideCompletionItem: async (document, position, context, token, next) => {
            // For the other kind, the editor itself waits to see whether there is ghost text.
            const unasked = context.triggerKind !== vscode.CompletionTriggerKind.Invoke;
            if (!isProse(document) || (unasked && (await this.hasGhostText(document, position)))) {
              return [];
            }
            const list = await next(document, position, context, token);
            if (list instanceof vscode.CompletionList) {
              list.items = list.items.slice(0, LIST_ROWS);
            }
            return list;
          },
        },
      },
    );
  }

  /** This name tells the server that a list opened by a space will leave Enter alone. */
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.clientInfo = { name: `Foreword for ${vscode.env.appName}`, version: vscode.version };
  }

  private async hasGhostText(document: vscode.TextDocument, position: vscode.Position) {
    if (!vscode.workspace.getConfiguration("editor", document).get("inlineSuggest.enabled")) {
      return false;
    }
    const answer = await this.sendRequest(InlineCompletionRequest.type, {
      ...this.code2ProtocolConverter.asTextDocumentPositionParams(document, position),
      context: { triggerKind: InlineCompletionTriggerKind.Automatic },
    });
    return (Array.isArray(answer) ? answer : (answer?.items ?? [])).length > 0;
  }
}
