// Runs the library off the page's thread.

import { instantiate } from "./protocol.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let started;

onmessage = async ({ data: { module, request, file } }) => {
  try {
    const run = await (started ??= instantiate(module, (message) => postMessage(message)));
    if (request) run(request, file && new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};
