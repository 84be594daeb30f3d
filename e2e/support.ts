// Scratch repositories, the program, and a browser.

import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { type Browser, chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const UNFACTOR = process.env.UNFACTOR ?? join(ROOT, "target/debug/unfactor");

const cleanups: (() => unknown)[] = [];
after(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "unfactor-")));
  cleanups.push(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

export function example(path: string): string {
  return join(ROOT, "examples", path);
}

/** A repository with a commit for each of the given versions of the examples. */
export function repository(...versions: string[]): string {
  const folder = scratchFolder();
  execFileSync("git", ["init", "-q", "-b", "main"], { cwd: folder });
  for (const version of versions) {
    cpSync(example(version), folder, { recursive: true });
    commit(folder, `Add ${version}`);
  }
  return folder;
}

export function commit(cwd: string, message: string): void {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  execFileSync("git", ["add", "-A"], { cwd });
  execFileSync("git", [...identity, "commit", "-qm", message], { cwd });
}

export function unfactor(cwd: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(UNFACTOR, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  return stdout;
}

/** Starts a server, which lives as long as the tests, and gives the address that it prints. */
export function startServer(cwd: string, command: string, args: string[], env = process.env): Promise<string> {
  const server: ChildProcess = spawn(command, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  cleanups.push(() => server.pid && server.exitCode === null && process.kill(-server.pid, "SIGKILL"));
  return new Promise((found, failed) => {
    server.stdout?.on("data", (chunk: Buffer) => {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(chunk.toString());
      if (address) found(address[0]);
    });
    server.on("error", failed).on("exit", (status) => failed(new Error(`${command} exited with ${status}`)));
  });
}

export function which(program: string): string {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

export async function startBrowser(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? which("chromium");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  cleanups.push(() => browser.close());
  return browser;
}
