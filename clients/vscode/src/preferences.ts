/** The editor's settings that bear on suggestions. */

import * as vscode from "vscode";
import type { Spot } from "./spot";

type Switch = boolean | string;
type QuickSuggestions = Switch | { other?: Switch };

function settings(document: vscode.TextDocument): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("editor", document);
}

function opensList(setting: QuickSuggestions | undefined): boolean {
  const value = typeof setting === "object" ? setting.other : setting;
  return value !== false && value !== "off" && value !== "inline";
}

export function showsGhostText(document: vscode.TextDocument): boolean {
  return settings(document).get("inlineSuggest.enabled", true);
}

export function showsSnippets(document: vscode.TextDocument): boolean {
  return settings(document).get("snippetSuggestions") !== "none";
}

/** Whether the editor would open a list here without Foreword. In Markdown it does not. */
export function opensByItself({ document, followsLetter }: Spot): boolean {
  return followsLetter && opensList(settings(document).get("quickSuggestions"));
}

/** Whether Foreword may open its list. The writer says no in the language's own settings. */
export function allowsList({ document, followsLetter }: Spot): boolean {
  if (!followsLetter) {
    return settings(document).get("suggestOnTriggerCharacters", true);
  }
  const set = settings(document).inspect<QuickSuggestions>("quickSuggestions");
  return opensList(
    set?.workspaceFolderLanguageValue ?? set?.workspaceLanguageValue ?? set?.globalLanguageValue,
  );
}
