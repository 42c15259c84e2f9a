/** What the server suggests at a spot. */

import type * as vscode from "vscode";
import {
  CompletionRequest,
  CompletionTriggerKind,
  InlineCompletionRequest,
  InlineCompletionTriggerKind,
  type CompletionContext,
} from "vscode-languageclient/node";
import type { Client } from "./client";
import { showsGhostText } from "./preferences";
import type { Spot } from "./spot";

export interface Suggestion {
  label: string;
  /** What takes the place of the letters in `range`. */
  text: string;
  range: vscode.Range;
}

/** Ghost text or a list, never both. */
export interface Offer {
  ghost?: Suggestion;
  words: Suggestion[];
}

/** The list opens at most keys, and a longer one would hide the text below. */
const LIST_ROWS = 5;

export class Predictions {
  private last?: { spot: Spot; offer: Promise<Offer> };

  constructor(
    private readonly client: () => Client | undefined,
    private readonly awaitsRepair: (document: vscode.TextDocument) => boolean,
  ) {}

  /** What to show as the writer types. The list and the ghost text share one answer. */
  async offer(spot: Spot): Promise<Offer> {
    if (!this.last?.spot.equals(spot)) {
      this.last = { spot, offer: this.choose(spot) };
    }
    const offer = await this.last.offer;
    // A repair would wipe a suggestion off the screen, perhaps just as Tab is pressed.
    return this.awaitsRepair(spot.document) ? { words: [] } : offer;
  }

  /** The list that the writer asked for. The server knows one by its being requested twice. */
  async askedWords(spot: Spot): Promise<Suggestion[]> {
    const ask = () => this.words(spot, { triggerKind: CompletionTriggerKind.Invoked });
    const [, words] = await Promise.all([ask(), ask()]);
    return words;
  }

  async ghost(spot: Spot): Promise<Suggestion | undefined> {
    const client = this.client();
    const answer = await client
      ?.sendRequest(InlineCompletionRequest.type, {
        ...client.code2ProtocolConverter.asTextDocumentPositionParams(spot.document, spot.position),
        context: { triggerKind: InlineCompletionTriggerKind.Automatic },
      })
      .catch(noAnswer);
    const { insertText: text, range } = itemsOf(answer)[0] ?? {};
    return client && range && typeof text === "string"
      ? { label: text, text, range: client.protocol2CodeConverter.asRange(range) }
      : undefined;
  }

  private async choose(spot: Spot): Promise<Offer> {
    const ghost = showsGhostText(spot.document) ? await this.ghost(spot) : undefined;
    if (ghost || !spot.isCurrent) {
      return { ghost, words: [] };
    }
    const triggerKind = CompletionTriggerKind.TriggerCharacter;
    const triggerCharacter = Array.from(spot.before.slice(-2)).at(-1);
    return { words: await this.words(spot, { triggerKind, triggerCharacter }) };
  }

  private async words(spot: Spot, context: CompletionContext): Promise<Suggestion[]> {
    const client = this.client();
    if (!client) {
      return [];
    }
    const answer = await client
      .sendRequest(CompletionRequest.type, {
        ...client.code2ProtocolConverter.asTextDocumentPositionParams(spot.document, spot.position),
        context,
      })
      .catch(noAnswer);
    return itemsOf(answer)
      .slice(0, LIST_ROWS)
      .flatMap(({ label, textEdit: edit }) =>
        edit && "range" in edit
          ? { label, text: edit.newText, range: client.protocol2CodeConverter.asRange(edit.range) }
          : [],
      );
  }
}

/** The server logs its own faults, and the status bar shows when it has stopped. */
function noAnswer(): undefined {
  return undefined;
}

function itemsOf<Item>(answer: Item[] | { items: Item[] } | null | undefined): Item[] {
  return Array.isArray(answer) ? answer : (answer?.items ?? []);
}
