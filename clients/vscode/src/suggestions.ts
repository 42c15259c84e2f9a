/** Connects the list, ghost text and trailing spaces to the editor's events and to each other. */

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import type { Client } from "./client";
import { Edit } from "./edit";
import { Ghost, GHOST_TAKEN } from "./ghost";
import { Keys } from "./keys";
import { List } from "./list";
import { Predictions } from "./predictions";
import { isProse } from "./prose";
import { WORD_TAKEN } from "./rows";
import { Spaces } from "./spaces";
import { Spot } from "./spot";

/** Returns the middleware through which the client's providers answer. */
export function startSuggestions(
  context: vscode.ExtensionContext,
  client: () => Client | undefined,
  log: vscode.LogOutputChannel,
): Middleware {
  const keys = new Keys(context.extension.id);
  const spaces = new WeakMap<vscode.TextDocument, Spaces>();
  const predictions = new Predictions(client, (one) => spaces.get(one)?.awaitsRepair ?? false);
  const list = new List(predictions, keys);
  const ghost = new Ghost(predictions, list, log);
  let lastEdit: Edit | undefined;

  /** The editor runs a suggestion's command right after its edit, so that edit was the take. */
  const onTake = (command: string, handle: (edit: Edit, spaces: Spaces) => void) =>
    vscode.commands.registerCommand(command, () => {
      const edit = lastEdit;
      if (!edit || edit.kind === "take") {
        return;
      }
      const { document } = edit;
      const own = spaces.get(document) ?? new Spaces(document, keys, list.resume.bind(list));
      spaces.set(document, own);
      edit.kind = "take";
      handle(edit, own);
      list.resume();
    });

  context.subscriptions.push(
    vscode.commands.registerCommand("foreword.showList", (where?: string) =>
      list.show(where === "commitBox"),
    ),
    vscode.commands.registerCommand("foreword.forwardKey", (name: string) => keys.forward(name)),
    onTake(WORD_TAKEN, (edit, spaces) => {
      spaces.adopt(edit);
    }),
    onTake(GHOST_TAKEN, (edit, spaces) => {
      if (edit.changes.every(({ text, removed }) => text.slice(removed) === " ")) {
        spaces.restoreTab(edit);
      } else {
        spaces.adopt(edit);
      }
    }),
    onTake("foreword.ghostWordTaken", (edit, spaces) => {
      const { document, changes } = edit;
      const ends = changes.map(({ end }) => new Spot(document, document.positionAt(end)));
      if (ends.some((end) => ghost.owesSpace(end))) {
        spaces.supply(edit);
      }
    }),
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.contentChanges.length > 0 && isProse(event.document)) {
        lastEdit = new Edit(event);
        spaces.get(event.document)?.edited(lastEdit);
        list.edited(lastEdit);
        ghost.wake(lastEdit);
      }
    }),
    vscode.workspace.onWillSaveTextDocument((event) => {
      const repairs = spaces.get(event.document)?.flush();
      if (repairs) {
        event.waitUntil(repairs);
      }
    }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor, selections }) => {
      const { document, selection } = textEditor;
      if (textEditor === vscode.window.activeTextEditor) {
        spaces.get(document)?.moved(selections);
        list.moved(new Spot(document, selection.active));
      }
    }),
    vscode.window.onDidChangeActiveTextEditor(() => {
      list.moved(undefined);
    }),
    vscode.extensions.onDidChange(() => {
      keys.readBindings();
    }),
  );

  return {
    provideCompletionItem: (document, position, context) =>
      isProse(document) ? list.provide(new Spot(document, position), context) : [],
    provideInlineCompletionItems: (document, position, context, token) =>
      isProse(document) ? ghost.provide(new Spot(document, position), context, token) : [],
  };
}
