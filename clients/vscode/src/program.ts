/** Finds the server: the `foreword.path` setting, else PATH, else a private environment. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as vscode from "vscode";
import which from "which";

export interface Program {
  command: string;
  args: string[];
}

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const INSTALLER_FAILED = 20;
const HOW_TO_GET_PYTHON: Partial<Record<NodeJS.Platform, string>> = {
  win32: "from python.org, or with “winget install Python.Python.3.13”",
  darwin: "from python.org, or with “brew install python”",
  linux: "with its venv module (on Debian and Ubuntu, “sudo apt install python3 python3-venv”)",
};

export async function findProgram(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<Program> {
  // Never a workspace's value, which the editor drops only once it has read the manifest.
  const setting = vscode.workspace.getConfiguration("foreword").inspect<string>("path");
  const configured = setting?.globalValue?.trim() ?? "";
  const command = await locate(configured.replace(/^~(?=[\\/])/, homedir) || "foreword");
  if (command) {
    return { command, args: ["serve"] };
  }
  if (configured) {
    throw new Error(`The foreword.path setting names “${configured}”, which is not a program.`);
  }
  // Isolated, so that neither PYTHONPATH nor the current folder can replace a library.
  return { command: await privatePython(context, log), args: ["-I", "-m", "foreword", "serve"] };
}

/** On Windows only an .exe will do: a script would need a shell, and its quoting. */
function locate(name: string): Promise<string | null> {
  return which(name, { nothrow: true, pathExt: ".EXE" });
}

async function privatePython(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<string> {
  const bundled = context.asAbsolutePath("dist");
  const wheel = (await readdir(bundled)).find((name) => name.endsWith(".whl")) ?? "";
  const home = context.globalStorageUri.fsPath;
  const args = ["-I", join(bundled, "install.py"), home, join(bundled, wheel)];
  for (const name of PYTHONS) {
    const python = await locate(name);
    const outcome = python ? await runInstaller(python, args, log) : undefined;
    if (outcome?.status === 0) {
      return join(home, outcome.interpreter);
    }
    if (outcome?.status === INSTALLER_FAILED) {
      throw new Error(
        "Setting up the server failed; the log says why. " +
          "The first start needs a network connection, to fetch Python libraries.",
      );
    }
  }
  const how = HOW_TO_GET_PYTHON[process.platform] ?? "with its venv module";
  throw new Error(`Install Python 3.11 or newer ${how}, then restart VS Code.`);
}

/** Shows progress only if the installer reports any: on most starts it has nothing to do. */
async function runInstaller(
  python: string,
  args: string[],
  log: vscode.LogOutputChannel,
): Promise<{ status: number | null; interpreter: string }> {
  const installer = spawn(python, args, { stdio: ["ignore", "pipe", "pipe"], windowsHide: true });
  const finished = once(installer, "close").catch((error: unknown) => {
    log.warn(String(error));
  });
  let interpreter = "";
  let progress: vscode.Progress<{ message: string }> | undefined;
  createInterface(installer.stderr).on("line", (line) => {
    log.info(line);
  });
  createInterface(installer.stdout).on("line", (line) => {
    if (!line.endsWith("...")) {
      interpreter = line;
      return;
    }
    if (!progress) {
      const location = vscode.ProgressLocation.Notification;
      void vscode.window.withProgress({ location, title: "Setting up Foreword" }, (reporter) => {
        progress = reporter;
        return finished;
      });
    }
    progress?.report({ message: line });
  });
  await finished;
  return { status: installer.exitCode, interpreter };
}
