// The panel with every figure of the selected region.
import {ancestorsOf, columnGroups, figure, nameOf, placeOf, shown} from "./data.js";
import {button, byId, element} from "./dom.js";
import {shorten, show} from "./format.js";
import {onSelection, select} from "./selection.js";

function figureList(region, group, columns) {
  if (columns.every(column => figure(region, column.key) === null)) return [];
  return [element("h3", {}, group), element("dl", {}, ...columns.flatMap(column => [
    element("dt", {title: column.help}, column.title),
    element("dd", {}, shown(region, column.key))]))];
}

function sampleList({samples}) {
  if (!samples) return [];
  return [element("h3", {}, "Inside Self"), element("dl", {}, ...samples.flatMap(sample => [
    element("dt", {}, shorten(sample.function, 60), " ",
      element("span", {class: "hint"}, shorten(sample.place, 40))),
    element("dd", {},
      `${show(sample.share, "fraction")} \u00b1${show(sample.error, "fraction")}`)]))];
}

export function setUpDetails() {
  const panel = byId("details");
  const linkTo = outer => button(nameOf(outer, 30), () => {
    select(outer);
    panel.focus(); // The button is gone.
  });
  panel.hidden = false;
  onSelection(region => {
    const {site} = region;
    const inside = site.function && site.kind !== "function" ? ` in ${site.function}` : "";
    panel.replaceChildren(
      element("p", {class: "hint"},
        ...ancestorsOf(region, 6).flatMap(outer => [linkTo(outer), " > "])),
      element("h2", {}, site.name),
      element("p", {class: "hint"}, site.kind, inside, " ",
        site.source === null ? null : element("a", {href: "#source"}, placeOf(site))),
      ...[...columnGroups].flatMap(([group, columns]) => figureList(region, group, columns)),
      ...sampleList(region));
    if (region.distorted)
      panel.children[2].after(element("p", {class: "warning"},
        "Distorted: measuring it, and the regions in it, costs over a tenth of its time."));
  });
}
