// The engine's messages start in lower case, and have no full stop.

/** @param {string} text */
export function sentence(text) {
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()) + (/[.?]$/.test(text) ? "" : ".");
}

/** @param {unknown} error */
export function causeOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}
