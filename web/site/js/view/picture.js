// Puts the library's SVG in the page. A click on a large board changes few of its paths, and
// parsing and painting them all would take most of the time, so those that stay are kept.

import { all, element, one } from "./dom.js";

/** A group holds things that are painted alike, one a line, and their order doesn't matter. */
const GROUP = /(<g [^>]*>)\n([^]*?)<\/g>/g;
const DESCRIPTION = /<desc>[^]*?<\/desc>/;

/** The SVG on show, with its groups empty. */
let frame = "";
/** @type {{ group: SVGGElement, members: Map<string, Element> }[]} */
let shown = [];

const parse = (/** @type {string} */ svg) =>
  new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

/**
 * @param {string} svg
 * @param {string} label What a screen reader says of it.
 */
export function showPicture(svg, label) {
  const emptied = svg.replace(DESCRIPTION, "").replace(GROUP, "$1</g>");
  if (emptied !== frame) {
    element("picture").replaceChildren(parse((frame = emptied)));
    shown = all("#picture g", SVGGElement).map((group) => ({ group, members: new Map() }));
  }
  one("#picture svg", SVGSVGElement).ariaLabel = label;

  const wanted = [...svg.matchAll(GROUP)].map((match) => new Set(match[2]?.trimEnd().split("\n")));
  const missing = shown.flatMap(({ group, members }, index) => {
    const lines = wanted[index] ?? new Set();
    for (const [line, member] of members) {
      if (lines.has(line)) continue;
      member.remove();
      members.delete(line);
    }
    return [...lines]
      .filter((line) => !members.has(line))
      .map((line) => ({ group, members, line }));
  });
  const markup = missing.map(({ line }) => line).join("");
  [...parse(`<svg xmlns="http://www.w3.org/2000/svg">${markup}</svg>`).children].forEach(
    (member, index) => {
      missing[index]?.members.set(missing[index].line, member);
      missing[index]?.group.append(member);
    },
  );
}
