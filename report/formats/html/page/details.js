// The panel with every figure of the selected region.
import {linkTo, sourceLink} from "./address.js";
import {ancestorsOf, briefNameOf, columnGroups, figure, nestedNameOf, noteOn, pathOf, shown}
  from "./data.js";
import {button, byId, element, hint} from "./dom.js";
import {countOf, shorten, show} from "./format.js";
import {onSelection, select} from "./selection.js";

/** Each of `rows` is a dt and a text. */
function panelGroup(title, rows, note = null) {
  if (!rows.length) return null;
  return element("div", {}, element("h3", {}, title),
    note && element("p", {class: "hint"}, note),
    element("dl", {}, ...rows.flatMap(([term, text]) => [term, element("dd", {}, text)])));
}

function figureGroup(region, group, columns) {
  if (group === "MPI" && !columns.some(({key}) => figure(region, key))) return null;
  return panelGroup(group, columns.filter(({key}) => figure(region, key) !== null).map(
    ({key, help, title}) => [element("dt", {title: help}, title), shown(region, key)]),
  noteOn(group, region));
}

function sizeGroup({sizes = []}) {
  return panelGroup("MPI calls by size", sizes.map(([least, most, calls]) => [
    element("dt", {}, show(least, "B"), most > least ? ` to ${show(most, "B")}` : null),
    show(calls, "count")]));
}

function sampleGroup({samples = []}) {
  return panelGroup("Inside Self", samples.map(sample => [
    element("dt", {title: sample.function}, shorten(sample.function, 40), " ",
      sourceLink(sample) || hint(shorten(sample.place, 40))),
    `${show(sample.share, "fraction")} \u00b1${show(sample.error, "fraction")}`]));
}

function selector(region, label) {
  return button(label, () => {
    select(region);
    byId("details").focus(); // The button is gone.
  }, {title: pathOf(region)});
}

/** Where else a site's own time lies. */
function pathGroup(region) {
  const most = 6;
  const own = path => figure(path, "self_seconds");
  const {paths} = region.site;
  const listed = paths.length > 1 ? [...paths].sort((a, b) => own(b) - own(a)).slice(0, most) : [];
  // A path is told by the turns at which it parts from the others.
  const chains = listed.map(path => [...ancestorsOf(path, Infinity), path]);
  const isTurn = (step, depth) => chains.some(
    other => other[depth] && other[depth] !== step && other[depth].parent === step.parent);
  const labelOf = path => chains[listed.indexOf(path)].filter(isTurn)
    .map(briefNameOf).join(" > ") || "outermost";
  return panelGroup(`Self in ${countOf(paths.length, "call path")}`, listed.map(path => [
    element("dt", {}, path === region ? labelOf(path) : selector(path, labelOf(path))),
    shown(path, "self_seconds")]), paths.length > most ? `The largest ${most}.` : null);
}

function panelHead(region) {
  const {site} = region;
  const inside = site.function && site.kind !== "function" ? ` in ${site.function}` : "";
  return [
    element("p", {class: "hint"},
      ...ancestorsOf(region, 4).flatMap(
        outer => [selector(outer, nestedNameOf(outer, 36)), " > "])),
    element("h2", {}, site.name),
    element("p", {class: "hint"}, site.kind, shorten(inside, 200), " ", sourceLink(site), " ",
      linkTo({view: "tree"}, "tree")),
    region.distorted && element("p", {class: "warning"},
      "Distorted: measuring it, and the regions in it, costs over a tenth of its time.")];
}

export function setUpDetails() {
  const fold = byId("fold-details");
  fold.addEventListener("click", () => {
    const isFolded = byId("details").classList.toggle("folded");
    fold.textContent = isFolded ? "Show" : "Hide";
    fold.setAttribute("aria-expanded", !isFolded);
  });
  onSelection(region => {
    byId("detail-head").replaceChildren(...panelHead(region).filter(Boolean));
    byId("detail-groups").replaceChildren(...[
      ...[...columnGroups].map(([group, columns]) => figureGroup(region, group, columns)),
      sizeGroup(region), sampleGroup(region), pathGroup(region)].filter(Boolean));
  });
}
