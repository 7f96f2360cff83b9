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

/** Views change their height. The one in use stays where it is on the screen all the same. */
export function steadily(change) {
  const inUse = document.activeElement.closest("main *");
  if (!inUse) return change();
  const before = inUse.getBoundingClientRect().top;
  change();
  const shift = inUse.getBoundingClientRect().top - before;
  if (!inUse.isConnected || Math.abs(shift) < 1) return;
  // A page that has become shorter could not be scrolled that far.
  const wanted = scrollY + shift;
  document.body.style.minHeight = `${Math.ceil(wanted + innerHeight)}px`;
  scrollTo(scrollX, wanted);
}

/** `clicked` is the view that the pointer is in, which must not scroll. */
export function select(region, clicked = null) {
  if (!region || region.index === undefined) return;
  selected = region;
  steadily(() => watchers.forEach(watcher => watcher(region, clicked)));
  // The focus stays on a view as a whole, and screen readers follow this.
  for (const view of document.querySelectorAll("[role=listbox], [role=treegrid]")) {
    const active = view.querySelector(".selected");
    if (active) view.setAttribute("aria-activedescendant", active.id);
    else view.removeAttribute("aria-activedescendant");
  }
}

/** For a view whose elements stay. */
export function markSelected(view, isSelected = region => region === selected) {
  for (const node of view.querySelectorAll("[data-region]")) {
    node.classList.toggle("selected", isSelected(regionAt(node)));
    node.setAttribute("aria-selected", isSelected(regionAt(node)));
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
  node.addEventListener("keydown", event => {
    const active = event.defaultPrevented && node.querySelector(".selected");
    if (active) active.scrollIntoView({block: "nearest"});
  });
}

/** The first so many, and the selected one if it is further down. */
export function firstAndSelected(ranked, most) {
  const first = ranked.slice(0, most);
  return ranked.indexOf(selected) >= most ? [...first, selected] : first;
}

// Before the views' own listeners, which may replace the target.
document.addEventListener("click", ({target}) => {
  const region = regionAt(target);
  if (region !== selected && !target.closest("a")) select(region, target.closest("section"));
}, {capture: true});
