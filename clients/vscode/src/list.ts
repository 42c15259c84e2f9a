/**
 * When the list of words opens, and whose it is.
 *
 * Other providers share the editor's list, so no setting can keep Enter and the arrows for the
 * writer without changing their lists too. Instead, a context key is set while the list is one
 * that Foreword opened unasked, and the manifest's key bindings depend on it.
 */

import * as vscode from "vscode";
import type { Edit } from "./edit";
import type { Keys } from "./keys";
import type { Predictions, Suggestion } from "./predictions";
import { allowsList, opensByItself, showsGhostText } from "./preferences";
import { isProse } from "./prose";
import { hasRival, isInquiry } from "./rivals";
import { hiddenRow, rowsFor } from "./rows";
import { Spot } from "./spot";

const { executeCommand } = vscode.commands;

/** Milliseconds. A request that comes this long after any edit was not caused by typing. */
const TYPING_PAUSE = 2000;
/** Milliseconds for which a key shows that the editor has the focus. */
const JUST_TYPED = 150;

async function triggerSuggest(auto: boolean): Promise<void> {
  await executeCommand("editor.action.triggerSuggest", { auto });
}

export class List {
  private edit?: Edit;
  /** Whether the list was open when that edit was made. */
  private wasOpen = false;
  /** Where Foreword last called for a list, and where the editor last asked for one. */
  private offered?: Spot;
  private requested?: Spot;
  private open?: { spot: Spot; asked: boolean };
  /** Requests that Foreword has told the editor to make, and that have yet to be seen. */
  private readonly expected = { asked: 0, unasked: 0 };

  constructor(
    private readonly predictions: Predictions,
    private readonly keys: Keys,
  ) {}

  edited(edit: Edit): void {
    this.edit = edit;
    this.wasOpen = this.open?.spot.document === edit.document;
    this.close();
  }

  moved(spot: Spot | undefined): void {
    if (!spot?.equals(this.open?.spot)) {
      this.close();
    }
    this.resume();
  }

  /**
   * Brings back a list that an edit closed. Any other waits until the editor asks for ghost text,
   * which is slower but proves that it has the focus. With ghost text off, it never asks.
   */
  resume(): void {
    const { edit } = this;
    const editor = vscode.window.activeTextEditor;
    if (!edit || editor?.document !== edit.document) {
      return;
    }
    const spot = new Spot(edit.document, editor.selection.active);
    const limit = !showsGhostText(edit.document) ? TYPING_PAUSE : this.wasOpen ? JUST_TYPED : 0;
    const hasFocus = () => performance.now() - edit.time < limit;
    if (hasFocus() && this.followsTyping(spot)) {
      void this.offer(spot, hasFocus);
    }
  }

  /**
   * Opens the list if typing has led to `spot` and the editor has not asked already. It never
   * asks in Markdown, after a taken word, or while its last request is still unanswered.
   * Opening the list takes the focus, hence `hasFocus`.
   */
  async offer(spot: Spot, hasFocus: () => boolean): Promise<void> {
    const isDue = () =>
      spot.isCurrent &&
      spot.hasCursor &&
      hasFocus() &&
      this.followsTyping(spot) &&
      this.expected.asked === 0 &&
      !spot.equals(this.offered) &&
      !spot.equals(this.requested);
    const { words } = await this.predictions.offer(spot);
    const isWanted = words.length > 0 ? allowsList(spot) : isDue() && (await this.isOwed(spot));
    if (isWanted && isDue()) {
      this.offered = spot;
      await this.expect("unasked", () => triggerSuggest(true));
    }
  }

  /** A list is open at `spot`. If the writer dismisses it, it stays closed. */
  seen(spot: Spot): void {
    this.offered = spot;
  }

  /** Ctrl+Space. The editor's request would not tell it from typing. */
  show(inCommitBox: boolean): Promise<void> {
    return this.expect("asked", async () => {
      const editor = inCommitBox ? undefined : vscode.window.activeTextEditor;
      const spot = editor && new Spot(editor.document, editor.selection.active);
      const words = spot && isProse(spot.document) ? await this.predictions.askedWords(spot) : [];
      // Unless it is automatic, a list keeps its last rows when the next key matches none.
      await triggerSuggest(inCommitBox || words.length > 0);
    });
  }

  async provide(spot: Spot, context: vscode.CompletionContext): Promise<vscode.CompletionItem[]> {
    if (isInquiry(context)) {
      return hiddenRow(spot);
    }
    const isInvoked = context.triggerKind === vscode.CompletionTriggerKind.Invoke;
    const isOwn = this.expected.unasked > 0;
    const isAsked = this.expected.asked > 0 || (isInvoked && !isOwn && this.seemsAsked(spot));
    this.requested = spot;
    if (isAsked) {
      return this.fill(spot, await this.predictions.askedWords(spot), true);
    }
    const isTyped = this.followsTyping(spot);
    const isQuick = isInvoked && opensByItself(spot) && (!isOwn || this.edit?.kind === "character");
    if (isOwn && !(isTyped && /\S$/.test(spot.before.slice(-1)))) {
      await this.hold(spot, false); // After a space the editor adds every snippet.
    }
    const { ghost, words } = await this.predictions.offer(spot);
    const fits = words.length > 0 && isTyped && allowsList(spot);
    if (fits && !(isQuick && spot.isCurrent && (await hasRival(spot)))) {
      const rows = await this.fill(spot, words, false);
      return rows.length > 0 ? rows : hiddenRow(spot);
    }
    if (isOwn && this.open?.spot === spot) {
      this.withdraw(spot);
    }
    return isQuick && spot.isCurrent && !ghost ? [] : hiddenRow(spot);
  }

  /**
   * Whether the editor would have shown another provider's list, had it not been waiting for
   * Foreword. That is sure only in prose: in strings and comments it opens none.
   */
  private async isOwed(spot: Spot): Promise<boolean> {
    return (
      this.edit?.kind === "character" &&
      opensByItself(spot) &&
      (await this.predictions.askedWords(spot.wordStart)).length > 0 &&
      (await hasRival(spot))
    );
  }

  private followsTyping(spot: Spot): boolean {
    const { edit } = this;
    if (!edit?.endsAt(spot) || edit.kind === "history" || edit.kind === "other") {
      return false;
    }
    return edit.kind !== "deletion" || this.wasOpen;
  }

  /**
   * For Trigger Suggest from the palette, or on a key of the writer's own. In doubt it is not:
   * the editor also repeats its own request whenever any provider is added.
   */
  private seemsAsked(spot: Spot): boolean {
    if (spot.equals(this.open?.spot)) {
      return this.open?.asked ?? false;
    }
    if (this.followsTyping(spot) && (spot.equals(this.requested) || opensByItself(spot))) {
      return false;
    }
    const { edit } = this;
    return edit?.document !== spot.document || performance.now() - edit.time > TYPING_PAUSE;
  }

  /** The editor makes its request before it reports the command done. */
  private async expect(kind: "asked" | "unasked", trigger: () => Promise<void>): Promise<void> {
    this.expected[kind]++;
    try {
      await trigger();
    } finally {
      this.expected[kind]--;
    }
  }

  private async fill(spot: Spot, words: Suggestion[], asked: boolean) {
    const isWanted = () => spot.isCurrent && this.requested === spot;
    if (isWanted() && words.length > 0) {
      await this.hold(spot, asked);
    } else if (isWanted()) {
      this.open = undefined;
      await this.keys.release();
    }
    return isWanted() ? rowsFor(words, spot, asked) : [];
  }

  private async hold(spot: Spot, asked: boolean): Promise<void> {
    this.open = { spot, asked };
    await (asked ? this.keys.release() : this.keys.guard(spot));
  }

  /** A key overtook Foreword's call for a list, so others' rows may be about to show unasked. */
  private withdraw(spot: Spot): void {
    setTimeout(() => {
      if (this.open?.spot === spot && this.requested === spot) {
        void executeCommand("hideSuggestWidget");
      }
    }, JUST_TYPED);
  }

  /** Others' rows can keep the list open, and must not be left there with Enter unguarded. */
  private close(): void {
    if (this.open) {
      this.open = undefined;
      void executeCommand("hideSuggestWidget");
      void this.keys.release();
    }
  }
}
