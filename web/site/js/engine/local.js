// The engine on the page's own thread. It takes only quick requests, and answers them at once, so
// that a change is complete before the next event arrives.

import { faultMessage, instantiate } from "./protocol.js";

/** @import { Calls, Message, Run } from "./protocol.js" */

/** @type {WebAssembly.Module} */
let module;
/** @type {Run | undefined} */
let run;
/** @type {Message} */
let last = {};

/** @param {WebAssembly.Module} compiled */
export async function startEngine(compiled) {
  [module, run] = [compiled, undefined];
  run = await instantiate(module, (message) => (last = message));
}

/**
 * Throws the engine's message where it refuses.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} fields
 * @param {Uint8Array} [file]
 * @returns {Calls[Name][1]}
 */
export function ask(name, fields, file) {
  if (!run) throw new Error("the engine is starting again after a fault");
  try {
    run({ do: name, ...fields }, file);
  } catch (cause) {
    startEngine(module);
    throw new Error(faultMessage(last.fault ?? String(cause)), { cause });
  }
  if (last.error !== undefined) throw new Error(last.error);
  return /** @type {Calls[Name][1]} */ (last.result);
}
