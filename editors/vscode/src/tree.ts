// The view that lists the refactorings of a change.

import * as vscode from "vscode";
import { type Change, workTree } from "./change";
import { type Detection, type Refactoring, run, workTreeRoot } from "./program";

const ICONS = {
  preserving: new vscode.ThemeIcon("pass", new vscode.ThemeColor("testing.iconPassed")),
  unproven: new vscode.ThemeIcon("question", new vscode.ThemeColor("list.warningForeground")),
  changed: new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.errorForeground")),
};

class Item extends vscode.TreeItem {
  constructor(
    label: string,
    readonly children: Item[] = [],
  ) {
    super(label, children.length ? vscode.TreeItemCollapsibleState.Collapsed : vscode.TreeItemCollapsibleState.None);
  }
}

export class RefactoringTree implements vscode.TreeDataProvider<Item> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view = vscode.window.createTreeView("unfactor.refactorings", { treeDataProvider: this });
  private chosen: Change | undefined;

  get change(): Change | undefined {
    return this.chosen ?? workTree();
  }

  refresh(chosen = this.chosen): void {
    this.chosen = chosen;
    this.changed.fire();
  }

  getTreeItem(item: Item): Item {
    return item;
  }

  async getChildren(parent?: Item): Promise<Item[]> {
    const change = this.change;
    if (parent || !change) return parent?.children ?? [];
    this.view.description = change.label;
    try {
      const detection = JSON.parse(await run(change.folder, ["detect", "--format=json", ...change.args])) as Detection;
      const items = itemsOf(detection, await workTreeRoot(change.folder));
      this.view.message = items.length ? undefined : "No refactorings found.";
      return items;
    } catch (error) {
      this.view.message = error instanceof Error ? error.message : String(error);
      return [];
    }
  }
}

function itemsOf({ commits, skipped }: Detection, root: vscode.Uri): Item[] {
  const all = commits[0].refactorings;
  const parts = all.map((): Item[] => []);
  // As in the terminal, a part of a part stands on its own.
  const headOf = ({ partOf }: Refactoring): number | null => (partOf !== null && all[partOf].partOf === null ? partOf : null);
  for (const found of all) {
    const head = headOf(found);
    if (head !== null) parts[head].push(itemOf(found, root, []));
  }
  const heads = all.flatMap((found, index) => (headOf(found) === null ? [itemOf(found, root, parts[index])] : []));
  const unread = skipped.map(({ file, reason }) => Object.assign(new Item(file), { description: reason }));
  return unread.length ? [...heads, new Item("Not fully analysed", unread)] : heads;
}

function itemOf(found: Refactoring, root: vscode.Uri, parts: Item[]): Item {
  const item = new Item(found.type, parts);
  item.description = found.summary;
  item.tooltip = `${found.description}\n${[found.verdict, found.reason].filter(Boolean).join(": ")}`;
  item.iconPath = found.verdict ? ICONS[found.verdict] : undefined;
  const place = found.rightSideLocations.at(0);
  if (place) {
    const start = new vscode.Position(place.startLine - 1, place.startColumn - 1);
    const target = [vscode.Uri.joinPath(root, place.filePath), { selection: new vscode.Range(start, start) }];
    item.command = { title: "Open", command: "vscode.open", arguments: target };
  }
  return item;
}
