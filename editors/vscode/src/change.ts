// Which change is under review.

import * as vscode from "vscode";

export interface Change {
  folder: vscode.Uri;
  label: string;
  /** What selects it on the command line. */
  args: string[];
}

export function workTree(): Change | undefined {
  const active = vscode.window.activeTextEditor?.document.uri;
  const folder = (active && vscode.workspace.getWorkspaceFolder(active)) ?? vscode.workspace.workspaceFolders?.[0];
  return folder && { folder: folder.uri, label: "work tree", args: [] };
}

/** Asks the user. Gives nothing if they back out. */
export async function chooseChange(): Promise<Change | undefined> {
  const base = workTree();
  if (!base) return undefined;
  const choices = ["Work tree", "Staged changes", "A commit", "A branch"];
  switch (await vscode.window.showQuickPick(choices, { title: "Review the refactorings of" })) {
    case "Work tree":
      return base;
    case "Staged changes":
      return { ...base, label: "staged", args: ["--staged"] };
    case "A commit": {
      const commit = await askRevision("The commit", "HEAD");
      return commit ? { ...base, label: commit, args: ["--commit", commit] } : undefined;
    }
    case "A branch": {
      const branch = await askRevision("The branch", "HEAD");
      const target = branch && (await askRevision("The branch that it will be merged into", "main"));
      return target ? { ...base, label: `${target}...${branch}`, args: [`${target}...${branch}`] } : undefined;
    }
    default:
      return undefined;
  }
}

function askRevision(prompt: string, value: string): Thenable<string | undefined> {
  const validateInput = (text: string): string | null => (/^[^\s-]/.test(text) ? null : "Name a revision.");
  return vscode.window.showInputBox({ prompt, value, validateInput });
}
