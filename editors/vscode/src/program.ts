// Runs the unfactor program.

import { execFile } from "node:child_process";
import * as vscode from "vscode";

export interface Location {
  filePath: string;
  startLine: number;
  startColumn: number;
}

export interface Refactoring {
  type: string;
  summary: string;
  description: string;
  verdict: "preserving" | "unproven" | "changed" | null;
  reason: string | null;
  partOf: number | null;
  rightSideLocations: Location[];
}

export interface Detection {
  commits: { refactorings: Refactoring[] }[];
  skipped: { file: string; reason: string }[];
}

export function programPath(): string {
  return vscode.workspace.getConfiguration("unfactor").get("path", "unfactor");
}

/** The program's output. If it fails, the error carries its own message. */
export function run(folder: vscode.Uri, args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(programPath(), args, { cwd: folder.fsPath, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === "ENOENT") reject(new Error("unfactor was not found. Install it, or set unfactor.path."));
      else reject(new Error(stderr.trim() || error.message));
    });
  });
}

/** The root of the work tree that holds `folder`, where the program's paths start. */
export async function workTreeRoot(folder: vscode.Uri): Promise<vscode.Uri> {
  const parent = vscode.Uri.joinPath(folder, "..");
  try {
    await vscode.workspace.fs.stat(vscode.Uri.joinPath(folder, ".git"));
    return folder;
  } catch {
    return parent.path === folder.path ? folder : workTreeRoot(parent);
  }
}
