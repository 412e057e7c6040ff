// The requests that web/engine answers, and the way into and out of its WebAssembly.

/**
 * @typedef {Record<string, string | boolean>} Settings All that was chosen; see settings.rs.
 * @typedef {{ svg: string, text: string[], squares: string[] }} Drawing
 * @typedef {object} View What the settings look like before they are solved.
 * @property {string} rows Or the side of an outline.
 * @property {string} cols
 * @property {boolean} hasOutline
 * @property {boolean} isHexagonal
 * @property {boolean} canStep Whether its solutions can be listed.
 * @property {string} link
 * @property {string} key Equal for settings that pose the same problem.
 * @property {string | null} name The piece's name in the catalogue.
 * @property {string | null} pieceNote
 * @property {string[][]} pad
 * @property {boolean} guards Whether the question is one of domination.
 * @property {boolean} isFamily Whether it is asked for every n.
 * @property {string | null} leftAside Says what is on the board but no part of the problem.
 * @property {Drawing} drawing
 * @typedef {object} Answer
 * @property {string} value
 * @property {string} label
 * @property {{ heads: string[], values: string[] } | null} [table] The values for 0, 1, 2, …
 * @property {Record<string, string>} [formulas] The one formula, in each language.
 * @property {string} [argument]
 * @property {string[]} [notes]
 * @property {boolean} [provable]
 * @property {boolean} [hasSolutions]
 * @property {[nth: number, hasNext: boolean] | null} [step] The solution that is drawn.
 * @property {Drawing} [drawing]
 * @typedef {{ sentence: string, link: string | null }} Verdict
 * @typedef {{ kind: "type", field: string, text: string }
 *   | { kind: "paint", tool: string, squares: [number, number][], on?: boolean | null,
 *       brush?: string }
 *   | { kind: "clear", all: boolean }
 *   | { kind: "move", down: number, right: number, mirrored: boolean }} Edit
 * @typedef {{ settings: Settings, uncropped: Settings | null, painted: boolean | null }} Edited
 * @typedef {Record<string, string | number | boolean>} Reading How to read a file; see files.rs.
 * @typedef {{ settings: Settings | null, notes: string[], boards: number }} Read
 * @typedef {{
 *   catalogue: [{}, string[]],
 *   open: [{ link: string }, Settings],
 *   view: [{ settings: Settings }, View],
 *   edit: [{ settings: Settings, uncropped?: Settings | null, edit: Edit }, Edited],
 *   read: [{ settings: Settings, reading: Reading }, Read],
 *   solve: [{ settings: Settings, seconds: number }, Answer],
 *   export: [{ settings: Settings, format: string, seconds: number }, string],
 *   pose: [{ settings: Settings, seed: number, seconds: number }, Settings],
 *   check: [{}, Verdict],
 * }} Calls For each request, its fields and its result.
 * @typedef {{ result?: unknown, error?: string, progress?: string, fault?: string }} Message
 *   After a fault the instance is of no more use.
 * @typedef {(request: object, file?: Uint8Array) => void} Run
 */

/** @param {string | undefined} fault */
export const faultMessage = (fault) => `the engine ran out of memory or met a fault (${fault})`;

/**
 * Starts an instance, and returns a function that runs one request on it.
 * @param {WebAssembly.Module} module
 * @param {(message: Message) => void} listener
 * @returns {Promise<Run>}
 */
export async function instantiate(module, listener) {
  const host = {
    now: () => performance.now(),
    send: (/** @type {number} */ start, /** @type {number} */ length) =>
      listener(JSON.parse(new TextDecoder().decode(bytes(start, length)))),
  };
  const { memory, reserve, call } =
    /** @type {{ memory: WebAssembly.Memory, reserve(length: number): number, call(): void }} */ (
      (await WebAssembly.instantiate(module, { host })).exports
    );
  // An address past 2 GiB arrives as a negative number.
  const bytes = (/** @type {number} */ start, /** @type {number} */ length) =>
    new Uint8Array(memory.buffer, start >>> 0, length);

  return (request, file = new Uint8Array()) => {
    const line = new TextEncoder().encode(JSON.stringify(request) + "\n");
    const room = bytes(reserve(line.length + file.length), line.length + file.length);
    room.set(line);
    room.set(file, line.length);
    call();
  };
}
