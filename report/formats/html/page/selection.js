// The one selected region, which every view shows. A click on any [data-region] selects it.
import {regions} from "./data.js";
import {onKeys} from "./dom.js";

export let selected = null;
const watchers = [];

export function onSelection(watcher) {
  watchers.push(watcher);
}

/** The attributes of an element that stands for a region in the view named. */
export function standsFor(region, view, className, role = "option") {
  const isSelected = region === selected;
  return {"id": `${view}-${region.index}`, "data-region": region.index, role,
          "aria-selected": isSelected, "class": isSelected ? `${className} selected` : className};
}

export function regionAt(node) {
  const holder = node.closest("[data-region]");
  return holder && regions[holder.dataset.region];
}

export function select(region) {
  if (!region || region.index === undefined) return;
  selected = region;
  for (const watcher of watchers) watcher(region);
  // The focus stays on a view as a whole, and screen readers follow this.
  for (const view of document.querySelectorAll("[role=listbox], [role=treegrid]")) {
    const active = view.querySelector(".selected");
    if (active) view.setAttribute("aria-activedescendant", active.id);
    else view.removeAttribute("aria-activedescendant");
  }
}

/** Keys that move the selection along the regions that `listed` returns. */
export function stepKeys(listed) {
  const step = by => () => {
    const list = listed();
    const at = list.indexOf(selected);
    select(list[at < 0 ? 0 : Math.max(0, Math.min(list.length - 1, at + by))]);
  };
  return {ArrowDown: step(1), ArrowUp: step(-1), PageDown: step(15), PageUp: step(-15),
          Home: () => select(listed()[0]), End: () => select(listed().slice(-1)[0])};
}

export function stepThrough(node, listed) {
  const keys = stepKeys(listed);
  onKeys(node, {...keys, ArrowRight: keys.ArrowDown, ArrowLeft: keys.ArrowUp});
}

/** The first so many, and the selected one if it is further down. */
export function firstAndSelected(ranked, most) {
  const first = ranked.slice(0, most);
  return ranked.indexOf(selected) >= most ? [...first, selected] : first;
}

document.addEventListener("click", event => {
  const region = regionAt(event.target);
  if (region !== selected) select(region);
});
