import * as vscode from "vscode";
import { installLargeModel, offerLargeModel } from "./largeModel";
import { LANGUAGES } from "./prose";
import { startRedaction } from "./redaction";
import { Session } from "./session";
import { findSimilar, type EditorCommand } from "./similar";
import { showStatus, togglePredictions } from "./status";
import { startSuggestions } from "./suggestions";

let running: Session | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Foreword", { log: true });
  const middleware = {
    ...startSuggestions(context, () => running?.current, log),
    ...startRedaction(context, () => running?.client()),
  };
  const session = (running = new Session(context, log, middleware));

  const inEditor = (command: EditorCommand) => async () => {
    const editor = vscode.window.activeTextEditor;
    if (!editor) {
      void vscode.window.showInformationMessage("Foreword: Open a text file first.");
      return;
    }
    const client = await session.client();
    if (client) {
      await command(client, editor);
    }
  };

  // The client registers the server's own commands, so these need other names.
  context.subscriptions.push(
    log,
    showStatus(session),
    offerLargeModel(session, context.globalState),
    vscode.commands.registerCommand("foreword.similar", inEditor(findSimilar)),
    vscode.commands.registerCommand("foreword.toggle", togglePredictions),
    vscode.commands.registerCommand("foreword.largeModel", () => installLargeModel(session)),
    vscode.commands.registerCommand("foreword.restart", async () => {
      await session.restart();
    }),
    vscode.commands.registerCommand("foreword.showLog", () => {
      log.show();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("foreword.path")) {
        void session.restart();
      }
    }),
  );
  void vscode.commands.executeCommand("setContext", "foreword.languages", LANGUAGES);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
