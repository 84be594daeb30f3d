// What src/page/ writes for these scripts. They are joined into one, and share a scope.

type Verdict = "preserving" | "unproven" | "changed";
/** The first line, and the one past the last. */
type Lines = [number, number];
type Stretch = [number, number];

interface Page {
  title: string;
  site: { name: string; references: string[]; bare: boolean } | null;
  content: ChangeContent | HistoryContent | LogContent | { view: "error"; message: string };
}

interface Commit {
  id: string;
  subject: string;
  body: string;
  author: string;
  day: string;
  merge: boolean;
}

interface ChangeContent {
  view: "change";
  commit: Commit | null;
  summary: string;
  notices: string[];
  files: FileModel[];
  order: number[];
  groups: { heading: string; families: { head: number; parts: number[] }[] }[];
  refactorings: Refactoring[];
  findings: Finding[];
}

interface FileModel {
  before: string | null;
  after: string | null;
  status: "added" | "deleted" | "renamed" | "modified" | "affected";
  key: string;
  notes: string[];
  left: number;
  folded: number;
  open: boolean;
  text: string;
  blocks: Block[];
}

interface Block {
  kind: "same" | "affected" | "shown" | "fold" | "elsewhere";
  before: Lines;
  after: Lines;
  hint?: string;
  old?: string[];
  place?: [string, number];
  refactorings?: number[];
  rows?: [number | null, number | null][];
  emphasis?: [Stretch[][], Stretch[][]];
}

interface Refactoring {
  type: string;
  summary: string;
  description: string;
  verdict: Verdict | null;
  reason: string | null;
  element: string | null;
  columns: Pane[][];
}

interface Pane {
  after: boolean;
  file: string;
  start: number;
  end: number;
  title: string;
  marks: Stretch[];
  text?: string;
}

interface Finding {
  rule: string;
  severity: "note" | "warning" | "error";
  message: string;
  file: string;
  line: number;
  fix: string | null;
  refactoring: number | null;
  related: Pane[];
}

interface HistoryContent {
  view: "history";
  skipped: { file: string; reason: string }[];
  events: {
    commit: Commit;
    changed: string[];
    path: string;
    line: number;
    remarks: string[];
    refactorings: [string, string][];
    file: FileModel;
    offsets: [number, number];
  }[];
}

interface LogContent {
  view: "log";
  older: string | null;
  commits: { commit: Commit; refactorings: [string, Verdict | null][]; error: string | null }[];
}

type Child = Node | string | false | null | undefined;
/** A key, what it does, and the doing. */
type Shortcut = [string, string, () => void];
/** The class of a stretch of a line, and its text. */
type Token = [string, string];
