/** Offers the large model, once, and installs it when asked. */

import * as vscode from "vscode";
import { ExecuteCommandRequest } from "vscode-languageclient/node";
import { isProse } from "./prose";
import type { Session } from "./session";

const OFFERED = "offeredLargeModel";
const INSTALL = "Install";
const OFFER =
  "Foreword can get 1.5 times as many English words right, and finish phrases, with its large " +
  "model. That takes a 271 MB download plus libraries, 340 MB of disk, and 330 MB of memory " +
  "while you write. Your text stays on this machine.";

/** The server shows the progress and the outcome. */
export async function installLargeModel(session: Session): Promise<void> {
  const client = await session.client();
  await client?.sendRequest(ExecuteCommandRequest.type, { command: "foreword.installLargeModel" });
}

export function offerLargeModel(session: Session, memory: vscode.Memento): vscode.Disposable {
  let isSettled = false;
  const offer = async () => {
    const document = vscode.window.activeTextEditor?.document;
    if (isSettled || session.phase !== "running" || !document || !isProse(document)) {
      return;
    }
    isSettled = true;
    const name = await session.current
      ?.sendRequest<string | null>("foreword/largeModelOffer", {})
      .catch(() => null); // a server from `foreword.path` may be older
    const offered = memory.get<string[]>(OFFERED, []);
    if (name && !offered.includes(name)) {
      await memory.update(OFFERED, [...offered, name]);
      if ((await vscode.window.showInformationMessage(OFFER, INSTALL, "No Thanks")) === INSTALL) {
        await installLargeModel(session);
      }
    }
  };
  return vscode.Disposable.from(
    session.onDidChangePhase(offer),
    vscode.window.onDidChangeActiveTextEditor(offer),
  );
}
