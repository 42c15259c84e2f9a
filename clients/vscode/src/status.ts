/** The status bar item, and the switch behind it. */

import * as vscode from "vscode";
import { isProse } from "./prose";
import type { Session } from "./session";

const SWITCH = "foreword.prediction.enabled";

const LOOKS = {
  starting: ["$(loading~spin) Foreword", "Foreword is starting", "foreword.showLog"],
  stopped: ["$(warning) Foreword", "Foreword has stopped. Click to start it.", "foreword.restart"],
  on: ["$(edit) Foreword", "Predictions are on. Click to turn them off.", "foreword.toggle"],
  off: ["$(circle-slash) Foreword off", "Click to turn predictions on.", "foreword.toggle"],
} as const;

function predicting(): boolean {
  return vscode.workspace.getConfiguration().get(SWITCH, true);
}

/** Changes the setting where it is decided: in the workspace if it is set there. */
export async function togglePredictions(): Promise<void> {
  const settings = vscode.workspace.getConfiguration();
  const globally = settings.inspect(SWITCH)?.workspaceValue === undefined;
  await settings.update(SWITCH, !predicting(), globally);
}

export function showStatus(session: Session): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "Foreword";
  const refresh = () => {
    const look = session.phase === "running" ? (predicting() ? "on" : "off") : session.phase;
    [item.text, item.tooltip, item.command] = LOOKS[look];
    const document = vscode.window.activeTextEditor?.document;
    if (document && isProse(document)) {
      item.show();
    } else {
      item.hide();
    }
  };
  refresh();
  return vscode.Disposable.from(
    item,
    session.onDidChangePhase(refresh),
    vscode.workspace.onDidChangeConfiguration(refresh),
    vscode.workspace.onDidOpenTextDocument(refresh), // also when a document's language changes
    vscode.window.onDidChangeActiveTextEditor(refresh),
  );
}
