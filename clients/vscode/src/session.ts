/** The server's life: starting, restarting, and telling the user when it cannot start. */

import * as vscode from "vscode";
import { State, type Middleware } from "vscode-languageclient/node";
import { Client } from "./client";
import { findProgram } from "./program";

export type Phase = "starting" | "running" | "stopped";

const PHASES: Partial<Record<State, Phase>> = {
  [State.Starting]: "starting",
  [State.Running]: "running",
};

export class Session {
  phase: Phase = "starting";
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangePhase = this.changes.event;
  /** The client, from the moment that it may be asked for suggestions. */
  current?: Client;
  private started: Promise<Client | undefined>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {
    this.started = this.start();
  }

  /** The running client. If the server has stopped, this tries once more to start it. */
  client(): Promise<Client | undefined> {
    return this.phase === "stopped" ? this.restart() : this.started;
  }

  restart(): Promise<Client | undefined> {
    this.started = this.stop().then(() => this.start());
    return this.started;
  }

  async stop(): Promise<void> {
    const client = await this.started;
    this.current = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(String(error));
    });
  }

  private async start(): Promise<Client | undefined> {
    this.enter("starting");
    try {
      const program = await findProgram(this.context, this.log);
      this.log.info(`Starting ${program.command}`);
      const client = new Client(program, this.context.extensionPath, this.log, this.middleware);
      this.current = client;
      await client.start();
      client.onDidChangeState(({ newState }) => {
        // A client that has been replaced may report its end late.
        if (client === this.current) {
          this.enter(PHASES[newState] ?? "stopped");
        }
      });
      this.enter("running");
      return client;
    } catch (error) {
      this.enter("stopped");
      void this.explain(error instanceof Error ? error.message : String(error));
      return undefined;
    }
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.changes.fire();
  }

  private async explain(problem: string): Promise<void> {
    this.log.error(problem);
    const remedies: Record<string, [string, ...string[]]> = {
      "Try Again": ["foreword.restart"],
      "Show Log": ["foreword.showLog"],
      Settings: ["workbench.action.openSettings", "foreword.path"],
    };
    const message = `Foreword cannot start. ${problem}`;
    const remedy =
      remedies[(await vscode.window.showErrorMessage(message, ...Object.keys(remedies))) ?? ""];
    if (remedy) {
      await vscode.commands.executeCommand(...remedy);
    }
  }
}
