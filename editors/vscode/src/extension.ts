// Starts the language server, and adds the tree view and the commands.

import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";
import { chooseChange } from "./change";
import { programPath, run } from "./program";
import { RefactoringTree } from "./tree";

const HISTORY = "unfactor.history";
// By name, since VS Code knows no Kotlin without another extension.
const SOURCES = "**/*.{java,kt,kts,cs}";

interface Place {
  uri: string;
  line: number;
}

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const tree = new RefactoringTree();
  const watcher = vscode.workspace.createFileSystemWatcher(SOURCES);
  context.subscriptions.push(
    tree.view,
    watcher,
    vscode.workspace.onDidSaveTextDocument(() => tree.refresh()),
    watcher.onDidCreate(() => tree.refresh()),
    watcher.onDidDelete(() => tree.refresh()),
    vscode.window.onDidChangeWindowState(({ focused }) => focused && tree.refresh()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("unfactor.path")) await startServer(watcher);
    }),
    vscode.commands.registerCommand("unfactor.refresh", () => tree.refresh()),
    vscode.commands.registerCommand("unfactor.chooseChange", async () => tree.refresh(await chooseChange())),
    vscode.commands.registerCommand("unfactor.openDiff", async () => {
      const { change } = tree;
      if (!change) return;
      await showPage(`Folded diff: ${change.label}`, () => run(change.folder, ["diff", "--format=html", ...change.args]));
    }),
    vscode.commands.registerCommand("unfactor.showHistory", async () => {
      const editor = vscode.window.activeTextEditor;
      if (editor) await showHistory({ uri: editor.document.uri.toString(), line: editor.selection.active.line });
    }),
  );
  await startServer(watcher);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function startServer(watcher: vscode.FileSystemWatcher): Promise<void> {
  await deactivate();
  client = new LanguageClient(
    "unfactor",
    { command: programPath(), args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", pattern: SOURCES }],
      synchronize: { fileEvents: watcher },
      middleware: {
        executeCommand: (command, args, next) => (command === HISTORY ? showHistory(args[0] as Place) : next(command, args)),
      },
    },
  );
  // The client reports a failure itself, and the commands must stay for when the path is mended.
  await client.start().catch(() => undefined);
}

function showHistory(place: Place): Promise<void> {
  return showPage("Refactoring history", async () => {
    if (!client?.isRunning()) throw new Error("unfactor is not running. Install it, or set unfactor.path.");
    const request = { command: HISTORY, arguments: [{ ...place, format: "html" }] };
    return (await client.sendRequest(ExecuteCommandRequest.type, request)) as string;
  });
}

async function showPage(title: string, html: () => Promise<string>): Promise<void> {
  try {
    const page = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, html);
    const options = { enableScripts: true, enableFindWidget: true, retainContextWhenHidden: true, localResourceRoots: [] };
    vscode.window.createWebviewPanel("unfactor.page", title, vscode.ViewColumn.Active, options).webview.html = page;
  } catch (error) {
    void vscode.window.showErrorMessage(error instanceof Error ? error.message : String(error));
  }
}
