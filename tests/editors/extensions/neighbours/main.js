const { commands, languages, window, CompletionItem, Range } = require("vscode");

const MARKER = /^\s*- /;

/** A command on the current list item. Outside one, or if `act` declines, `usual` runs. */
function onItem(id, usual, act) {
  commands.registerCommand(id, () => {
    const editor = window.activeTextEditor;
    const cursor = editor.selection.active;
    const marker = MARKER.exec(editor.document.lineAt(cursor).text)?.[0];
    const start = cursor.with({ character: 0 });
    const isEmpty = cursor.character === marker?.length;
    const edit = marker && act({ marker, cursor, start, isEmpty });
    return edit
      ? editor.edit((builder) => {
          builder.delete(new Range(edit.from, edit.to ?? edit.from));
          builder.insert(edit.to ?? edit.from, edit.text);
        })
      : commands.executeCommand(...usual);
  });
}

exports.activate = () => {
  onItem("lists.enter", ["type", { text: "\n" }], ({ marker, cursor }) => {
    return { from: cursor, text: `\n${marker}` };
  });
  // By two spaces, where the editor would use four.
  onItem("lists.indent", ["tab"], ({ start, isEmpty }) => isEmpty && { from: start, text: "  " });
  onItem("lists.outdent", ["outdent"], ({ marker, start }) => {
    return marker.startsWith("  ") && { from: start, to: start.translate(0, 2), text: "" };
  });
  onItem("lists.backspace", ["deleteLeft"], ({ start, cursor, isEmpty }) => {
    return isEmpty && { from: start, to: cursor, text: "" };
  });
  commands.executeCommand("setContext", "markdown.extension.editor.cursor.inList", true);

  const provideCompletionItems = (document, position) => {
    const typed = /\\(\w*)$/.exec(document.lineAt(position).text.slice(0, position.character));
    return (typed ? ["section", "subsection"] : []).map((name) => {
      const range = new Range(position.translate(0, -typed[1].length), position);
      return Object.assign(new CompletionItem(name), { range });
    });
  };
  languages.registerCompletionItemProvider("latex", { provideCompletionItems }, "\\");
};
