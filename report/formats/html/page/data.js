// The report that PageData.cpp wrote, with its indices turned into links.
import {shorten, show} from "./format.js";

export const report = JSON.parse(document.getElementById("data").textContent);
export const regions = report.regions;
/** The whole run, which is the parent of the outermost regions. */
export const wholeRun = {children: [], depth: -1, parent: null};

for (const site of report.sites) Object.assign(site, {paths: [], label: site.label || site.name});
regions.forEach((region, index) => {
  region.index = index;
  region.site = report.sites[region.site];
  region.site.paths.push(region);
  region.parent = region.parent < 0 ? wholeRun : regions[region.parent];
  region.depth = region.parent.depth + 1;
  region.children = [];
  region.parent.children.push(region);
});

const columnsByKey = new Map(report.columns.map(column => [column.key, column]));
export const columnGroups = new Map();
for (const column of report.columns)
  columnGroups.set(column.group, [...(columnGroups.get(column.group) || []), column]);

/** What a reader must know about a group's figures, of one region or of all. */
export function noteOn(group, region = null) {
  if (group === "Ranks" && report.measuresMpi)
    return region && region.site.callsMpi ? "With waiting, as it is an MPI call."
      : `Min, Mean and Max leave out waiting${region ? "" : ", except in MPI calls themselves"}.`;
  if (group === "Time" && report.ranks > 1) return "Time and Self are of the slowest rank.";
  return null;
}

/** null if it was not measured. */
export function figure(region, key) {
  const column = columnsByKey.get(key);
  return column ? column.values[region.index] : null;
}

/** With its unit, and its mark if it is an estimate or a lower bound. */
export function shown(region, key) {
  const column = columnsByKey.get(key);
  if (!column) return "-";
  const mark = column.marks ? column.marks[region.index].trim() : "";
  return mark + show(column.values[region.index], column.unit);
}

/** The regions that have a weight, the heaviest first. */
export function rankedBy(weightOf) {
  return regions.map(region => [weightOf(region), region])
    .filter(([weight]) => weight !== null)
    .sort((a, b) => b[0] - a[0])
    .map(([, region]) => region);
}

function marked(region, label, most) {
  return shorten(label, most) + (region.distorted ? " *" : "");
}

export function nameOf(region, most = 120) {
  return marked(region, region.site.label, most);
}

/** Below its parent, "solve: loop at a.c:7" need not name the function again. */
export function nestedNameOf(region, most = 120) {
  const {site, parent} = region;
  const repeats = parent !== wholeRun && parent.site.function === site.function &&
    isNamedByPlace(region);
  return marked(region, repeats ? site.label.replace(/^.*: (?=.* at )/, "") : site.label, most);
}

/** Of a site or a finding: the file, without its directory, and the line. */
export function placeOf({source, line}) {
  if (source === null) return "";
  const path = report.sources[source].name;
  return shorten(path.slice(path.lastIndexOf("/") + 1), 40) + (line ? `:${line}` : "");
}

export function isNamedByPlace({site}) {
  return site.source !== null && site.label.endsWith(placeOf(site));
}

/** For where room is short: "solve: loop at a.c:7" is "a.c:7". */
export function briefNameOf(region) {
  return isNamedByPlace(region) ? placeOf(region.site) : nameOf(region, 32);
}

/** The place, unless the name has it already. */
export function placeBeside(region) {
  return isNamedByPlace(region) ? "" : placeOf(region.site);
}

/** What tells a region from others of its name, where no tree shows that. */
export function contextOf(region) {
  const isAmbiguous = region.site.paths.length > 1 && region.parent !== wholeRun;
  return isAmbiguous ? `in ${nameOf(region.parent, 60)}` : placeBeside(region);
}

/** The nearest regions around it, the outermost first. */
export function ancestorsOf(region, most) {
  const found = [];
  for (let at = region.parent; at !== wholeRun && found.length < most; at = at.parent)
    found.push(at);
  return found.reverse();
}

export function pathOf(region) {
  const most = 4;
  const names = [...ancestorsOf(region, most), region]
    .map((each, at) => (at ? nestedNameOf : nameOf)(each));
  return (region.depth > most ? "\u2026 > " : "") + names.join(" > ");
}
