/** The language client. */

import * as vscode from "vscode";
import {
  LanguageClient,
  RevealOutputChannelOn,
  type InitializeParams,
  type Middleware,
} from "vscode-languageclient/node";
import type { Program } from "./program";
import { SELECTOR } from "./prose";

export class Client extends LanguageClient {
  constructor(program: Program, cwd: string, log: vscode.LogOutputChannel, middleware: Middleware) {
    super(
      "foreword",
      "Foreword",
      { ...program, options: { cwd } },
      {
        documentSelector: SELECTOR,
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware,
      },
    );
  }

  /** This name tells the server that a list opened by a space will leave Enter alone. */
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.clientInfo = { name: `Foreword for ${vscode.env.appName}`, version: vscode.version };
  }
}
