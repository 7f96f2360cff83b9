// The source, with figures in the margin and the compiler's findings under their lines.
import {onLine} from "./address.js";
import {figure, pathOf, rankedBy, report, shown} from "./data.js";
import {byId, element, onKeys} from "./dom.js";
import {countOf, shorten, show} from "./format.js";
import {Rows} from "./rows.js";
import {onSelection, select, selected, standsFor, steadily, stepKeys} from "./selection.js";

const marginTitles = {calls: "Calls", seconds: "Time", share: "Share"};

/** For each source, a map from a line to the items that lie there, in their order. */
function byLine(items, placeOfItem) {
  const maps = report.sources.map(() => new Map());
  for (const item of items) {
    const {source, line} = placeOfItem(item);
    if (source === null) continue;
    if (!maps[source].has(line)) maps[source].set(line, []);
    maps[source].get(line).push(item);
  }
  return maps;
}

/** Times of several call paths do not add up, so a line shows the selected or the longest one. */
function shownOf(here) {
  return here.includes(selected) ? selected : here[0];
}

function marginCell(region, key) {
  const fill = region && key === "share" ? figure(region, key) : null;
  return element("span", {class: fill ? "margin gauge" : "margin",
                          style: fill ? `--fill:${100 * fill}%` : null},
  region ? shown(region, key) : null);
}

function sampleCell([sample] = []) {
  if (!report.sampledLines.length) return null;
  if (!sample) return element("span", {class: "margin"});
  return element("span", {class: "margin gauge sampled", style: `--fill:${100 * sample.share}%`,
                          title: `${countOf(sample.count, "sample")} of all threads`},
  `~${show(sample.time, "ns")}`);
}

function sourceLine(number, text, here = [], samples) {
  const region = shownOf(here);
  const which = here.length > 1 ? `${here.indexOf(region) + 1}/${here.length}` : null;
  return element("div",
    region ? {...standsFor(region, "line", "line"), title: pathOf(region)} : {class: "line"},
    ...Object.keys(marginTitles).map(key => marginCell(region, key)),
    element("span", {class: "which"}, which),
    sampleCell(samples),
    element("span", {class: "number"}, number),
    element("span", {class: "code"}, shorten(text, 2000)));
}

function findingRow({text}) {
  return element("div", {class: "line"},
    element("span", {class: "remark", title: text}, `\u25b4 ${text}`));
}

export function setUpSource() {
  if (!report.sources.length) return false;
  const regionsAt =
    byLine(rankedBy(region => figure(region, "seconds") || 0), region => region.site);
  const findingsAt = byLine(report.findings, finding => finding);
  const samplesAt = byLine(report.sampledLines, sample => sample);
  const chooser = byId("source-file");
  let file = null;
  let listed = []; // Line numbers, each followed by its findings.
  let sought = null; // The line that a link led to.
  const rows = new Rows(byId("source-rows"), 20, index => {
    const item = listed[index];
    if (typeof item !== "number") return findingRow(item);
    const row = sourceLine(item, report.sources[file].lines[item - 1], regionsAt[file].get(item),
      samplesAt[file].get(item));
    row.classList.toggle("sought", item === sought);
    return row;
  });

  const open = index => {
    if (index === file) return;
    const {name, lines, notes} = report.sources[index];
    chooser.selectedIndex = file = index;
    byId("source-notes").replaceChildren(
      ...notes.map(note => element("p", {class: "warning"}, `${shorten(name, 200)} ${note}.`)));
    byId("source-text").hidden = !lines.length;
    byId("source-text").scrollTop = 0;
    listed = lines.flatMap((_, at) => [at + 1, ...findingsAt[file].get(at + 1) || []]);
    rows.resize(listed.length);
  };
  const goTo = (index, line) => {
    open(index);
    rows.reveal(Math.max(0, listed.indexOf(line)), 5);
    rows.draw();
  };
  const hottestLine = index => report.sampledLines.filter(sample => sample.source === index)
    .reduce((a, b) => b.count > a.count ? b : a, {count: 0, line: 1}).line;
  const inFile = () => [...regionsAt[file]].sort((a, b) => a[0] - b[0]).flatMap(([, all]) => all);

  for (const {name} of report.sources) chooser.append(element("option", {}, shorten(name, 90)));
  for (const title of Object.values(marginTitles))
    byId("source-head").append(element("span", {class: "margin"}, title));
  byId("source-head").append(element("span", {class: "which"}, "Path"));
  if (report.sampledLines.length)
    byId("source-head").append(element("span", {class: "margin"}, "Line"));
  chooser.addEventListener("change", () => steadily(() => {
    const index = chooser.selectedIndex;
    sought = null;
    goTo(index, selected.site.source === index ? selected.site.line : hottestLine(index));
  }));
  onSelection(({site}, clicked) => {
    sought = null;
    if (site.source === null || clicked === byId("source")) rows.draw();
    else goTo(site.source, site.line);
  });
  onLine((index, line) => goTo(index, sought = line));
  // The other keys scroll, as in any text.
  const {ArrowDown, ArrowUp} = stepKeys(inFile);
  onKeys(byId("source-text"), {n: ArrowDown, p: ArrowUp, Enter: () => {
    const here = selected.site.source === file ? regionsAt[file].get(selected.site.line) : [];
    select(here[(here.indexOf(selected) + 1) % here.length]);
  }});
  open(0);
  return true;
}
