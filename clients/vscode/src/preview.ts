/** Opens the refactor preview with every change ticked. */

import * as vscode from "vscode";
import { CreateFile, type WorkspaceEdit } from "vscode-languageclient/node";

const ASKING = "asking";

/**
 * The preview opens if any change needs confirmation, but shows such changes unticked, so Apply
 * would do nothing. The need therefore moves to a change that is neither listed nor carried out:
 * creating `existing`, unless it exists.
 */
export async function readyForPreview(
  edit: WorkspaceEdit,
  existing: vscode.Uri,
): Promise<WorkspaceEdit> {
  const annotations = Object.entries(edit.changeAnnotations ?? {});
  const asking = annotations.find(([, { needsConfirmation }]) => needsConfirmation)?.[1];
  if (!asking || !edit.documentChanges) {
    return edit;
  }
  // A click on a row opens a diff, which would take the tab of a file that was only glanced at.
  await vscode.commands.executeCommand("workbench.action.keepEditor");
  const nothing = CreateFile.create(existing.toString(), { ignoreIfExists: true }, ASKING);
  return {
    documentChanges: [...edit.documentChanges, nothing],
    changeAnnotations: {
      ...Object.fromEntries(
        annotations.map(([id, one]) => [id, { ...one, needsConfirmation: false }]),
      ),
      [ASKING]: asking,
    },
  };
}
