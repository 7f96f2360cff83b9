// Stacked bars. A part is {title, colour, of}, where `of` gives an item's nanoseconds or null.
import {contextOf, nameOf, pathOf} from "./data.js";
import {element, nameAndHint} from "./dom.js";
import {countOf, show} from "./format.js";
import {firstAndSelected, onSelection, standsFor, stepThrough} from "./selection.js";

export function totalOf(item, parts) {
  return parts.reduce((sum, part) => sum + (part.of(item) || 0), 0);
}

export function legend(parts) {
  return element("div", {"class": "legend", "aria-hidden": true}, ...parts.map(part =>
    element("span", {}, element("i", {style: `background:var(--${part.colour})`}), part.title)));
}

export function track(item, parts, fullWidth) {
  const known = parts.filter(part => part.of(item) > 0);
  const titleOf = part => `${part.title}: ${show(part.of(item), "ns")}`;
  return element("span", {"class": "track", "role": "img",
                          "aria-label": known.map(titleOf).join(", ")},
    ...known.map(part => element("span", {
      title: titleOf(part),
      style: `width:${100 * part.of(item) / fullWidth}%;background:var(--${part.colour})`})));
}

/** Keeps a bar in `node` for the first of `ranked`. Returns the function that draws them. */
export function regionBars(node, {ranked, parts, caption, most = 10, isScaled = () => false}) {
  const draw = () => {
    const listed = firstAndSelected(ranked, most);
    const longest = Math.max(...listed.map(region => totalOf(region, parts)));
    node.replaceChildren(...listed.map(region => element("div", standsFor(region, node.id, "bar"),
      element("span", {class: "named", title: pathOf(region)},
        ...nameAndHint(nameOf(region), contextOf(region))),
      track(region, parts, isScaled() ? totalOf(region, parts) : longest),
      element("span", {}, caption(region)))));
    if (parts.length > 1) node.prepend(legend(parts));
    if (ranked.length > listed.length)
      node.append(element("p", {class: "bar hint"},
        `and ${countOf(ranked.length - listed.length, "other")}`));
  };
  onSelection(draw);
  stepThrough(node, () => ranked);
  return draw;
}
