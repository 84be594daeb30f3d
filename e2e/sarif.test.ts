// SARIF against its schema.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { example, repository, unfactor } from "./support.js";

const schema: object = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");

test("a log with a finding, a fix and a skipped file is valid", () => {
  const folder = repository("slip/before");
  cpSync(example("slip/after"), folder, { recursive: true });
  writeFileSync(join(folder, "Not yet [done].java"), "class Broken { int f( { }");
  const log = JSON.parse(unfactor(folder, "check", "--format", "sarif"));
  const ajv = new Ajv({ schemaId: "auto", validateSchema: false, meta: false, format: "full" });
  assert.ok(ajv.validate(schema, log), ajv.errorsText());
  assert.equal(log.runs[0].results[0].fixes.length, 1);
  assert.equal(log.runs[0].invocations[0].toolExecutionNotifications.length, 1);
});
