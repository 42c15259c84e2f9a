const { readFileSync } = require("node:fs");
const { commands, window, workspace, Uri } = require("vscode");

exports.activate = () => {
  const folder = workspace.workspaceFolders[0].uri;
  const actions = {
    open: (name) => window.showTextDocument(Uri.joinPath(folder, name)),
    openStaged(name) {
      const file = Uri.joinPath(folder, name);
      const query = JSON.stringify({ path: file.fsPath, ref: "" });
      return window.showTextDocument(file.with({ scheme: "git", query }));
    },
    run: ([command, ...rest]) => commands.executeCommand(command, ...rest),
    async configure(settings) {
      for (const [key, value] of Object.entries(settings)) {
        await workspace.getConfiguration().update(key, value ?? undefined, true);
      }
    },
  };
  // Blank, as it would show in screenshots. Its label is the number of the last request.
  const done = window.createStatusBarItem("done");
  done.text = " ";
  commands.registerCommand("remote.run", async () => {
    const request = readFileSync(Uri.joinPath(folder, "../request.json").fsPath, "utf8");
    const [label, action, argument] = JSON.parse(request);
    await actions[action](argument);
    done.accessibilityInformation = { label };
  });
  done.show();
};
