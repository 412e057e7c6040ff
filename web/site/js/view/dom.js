// Typed access to the page's elements.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export function all(selector, type) {
  return [...document.querySelectorAll(selector)].flatMap((found) =>
    found instanceof type ? [found] : [],
  );
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function one(selector, type) {
  const [found] = all(selector, type);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export const element = (/** @type {string} */ id) => one(`#${id}`, HTMLElement);
export const input = (/** @type {string} */ id) => one(`#${id}`, HTMLInputElement);
export const button = (/** @type {string} */ id) => one(`#${id}`, HTMLButtonElement);
export const select = (/** @type {string} */ id) => one(`#${id}`, HTMLSelectElement);

/**
 * A new element. Strings become text, never markup.
 * @param {string} tag
 * @param {(string | Node)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Leaves text that is already there, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * `show`, for a part that is costly to draw: it is skipped while its arguments stay the same.
 * @template {unknown[]} Values
 * @param {(...values: Values) => void} show
 * @returns {(...values: Values) => void}
 */
export function onlyIfChanged(show) {
  /** @type {Values | undefined} */
  let last;
  return (...values) => {
    if (!last?.every((value, index) => value === values[index])) show(...(last = values));
  };
}

/**
 * Calls `take` with each file that is chosen, even if it is the same one again.
 * @param {string} id
 * @param {(file: File) => void} take
 */
export function onFile(id, take) {
  const chooser = input(id);
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) take(file);
    chooser.value = "";
  };
}

/** @type {Record<string, [down: number, right: number]>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
