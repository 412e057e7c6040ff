// The page's WebAssembly in Node, and the native command to compare it with.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { instantiate } from "../site/js/engine/protocol.js";
import { DIST, WEB } from "../tools/site.js";

/** @import { Calls, Message } from "../site/js/engine/protocol.js" */

/** @type {Message} */
let last = {};
const run = await instantiate(
  new WebAssembly.Module(readFileSync(join(DIST, "engine.wasm"))),
  (message) => (last = message),
);

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} fields
 * @param {string | Buffer} [file]
 * @returns {Calls[Name][1]}
 */
export function ask(name, fields, file = "") {
  try {
    run({ do: name, ...fields }, Buffer.from(file));
  } catch (cause) {
    throw new Error(`fault: ${last.fault} in ${JSON.stringify(fields)}`, { cause });
  }
  if (last.error !== undefined) throw new Error(last.error);
  return /** @type {Calls[Name][1]} */ (last.result);
}

/**
 * Runs $WAZIR, or the workspace's debug build.
 * @param {string[]} words
 */
export function command(words, input = "") {
  const binary = process.env.WAZIR ?? join(WEB, "../target/debug/wazir");
  const { error, status, stdout, stderr } = spawnSync(binary, words, { input, encoding: "utf8" });
  if (error)
    throw new Error("run `cargo build` first, or set WAZIR to the command", { cause: error });
  return { status, stdout: stdout.trim(), stderr };
}
