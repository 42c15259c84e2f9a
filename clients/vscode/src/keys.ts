/**
 * The context keys behind the manifest's key bindings.
 *
 * Extensions such as Markdown All in One bind Enter only while no list is open, and a key cannot
 * be pressed anew once the list is closed. So Foreword finds their command, and runs it.
 */

import { extname } from "node:path";
import * as vscode from "vscode";
import type { Spot } from "./spot";
import { holds, type Context } from "./when";

const { executeCommand } = vscode.commands;

/** The keys that are handed on, by their names in the manifest's context keys. */
const FORWARDED = {
  enter: "enter",
  shiftEnter: "shift+enter",
  ctrlEnter: process.platform === "darwin" ? "cmd+enter" : "ctrl+enter",
  shiftTab: "shift+tab",
  backspace: "backspace",
};
const PLATFORM = ({ darwin: "mac", win32: "win" } as const)[process.platform as string] ?? "linux";

interface Binding extends Partial<Record<"key" | "mac" | "win" | "linux" | "when", string>> {
  command: string;
  args?: unknown;
}

export class Keys {
  private bindings: Binding[] = [];
  private readonly forwarded = new Map<string, Binding | undefined>();
  private repair?: Promise<void>;

  constructor(private readonly ownId: string) {
    this.readBindings();
  }

  /** In the editor's order: of two bindings, the one later in its own manifest wins. */
  readBindings(): void {
    this.bindings = vscode.extensions.all
      .filter(({ id }) => id !== this.ownId)
      .flatMap(({ packageJSON }) => {
        const manifest = packageJSON as { contributes?: { keybindings?: Binding | Binding[] } };
        return [...[manifest.contributes?.keybindings ?? []].flat().entries()];
      })
      .sort(([a], [b]) => a - b)
      .map(([, one]) => ({ ...one, key: (one[PLATFORM] ?? one.key)?.toLowerCase() }))
      .filter(({ key }) => Object.values(FORWARDED).includes(key ?? ""))
      .filter(({ command }) => /^\w/.test(command)); // "-command" removes a binding.
  }

  /** The list at `spot` is unasked: keys other than Tab close it and do their usual work. */
  async guard({ document, position }: Spot): Promise<void> {
    this.findCommands(document, document.lineAt(position.line).text);
    await executeCommand("setContext", "foreword.unaskedList", [document.languageId]);
  }

  async release(): Promise<void> {
    await executeCommand("setContext", "foreword.unaskedList", []);
  }

  /**
   * The editor refuses another extension's edit if a repair overtakes it, and its Enter would
   * be lost. So Enter is handed on for as long as `repair` runs, and waits for it.
   */
  async duringRepair(document: vscode.TextDocument, repair: () => Promise<void>): Promise<void> {
    this.findCommands(document, "");
    if (!this.forwarded.get("enter")) {
      return repair();
    }
    await executeCommand("setContext", "foreword.repairing", true);
    await (this.repair = repair());
    await executeCommand("setContext", "foreword.repairing", false);
  }

  async forward(name: string): Promise<void> {
    const binding = this.forwarded.get(name);
    await this.repair;
    if (binding) {
      await executeCommand(binding.command, ...(binding.args === undefined ? [] : [binding.args]));
    }
  }

  private findCommands(document: vscode.TextDocument, line: string): void {
    const context = contextOf(document, line);
    for (const [name, key] of Object.entries(FORWARDED)) {
      const found = this.bindings.findLast(
        (one) => one.key === key && holds(one.when ?? "", context),
      );
      if (found !== this.forwarded.get(name)) {
        this.forwarded.set(name, found);
        void executeCommand("setContext", `foreword.forwards.${name}`, Boolean(found));
      }
    }
  }
}

/** The editor's context keys while one types with no list open. Any other key counts as unset. */
function contextOf({ languageId, uri }: vscode.TextDocument, line: string): Context {
  const settings = vscode.workspace.getConfiguration();
  const known = new Map<string, unknown>([
    ["editorFocus", true],
    ["editorTextFocus", true],
    ["textInputFocus", true],
    ["editorLangId", languageId],
    ["resourceLangId", languageId],
    ["resourceScheme", uri.scheme],
    ["resourceExtname", extname(uri.path)],
    ["markdown.extension.editor.cursor.inList", /^\s*([-+*]|\d+[.)]) /.test(line)],
  ]);
  return (key) => (key.startsWith("config.") ? settings.get(key.slice(7)) : known.get(key));
}
