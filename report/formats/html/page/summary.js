// What the page opens on: where the time went, what to change, and the hot sites.
import {linkTo, sourceLink} from "./address.js";
import {legend} from "./bars.js";
import {isNamedByPlace, nameOf, pathOf, placeBeside, regions, report} from "./data.js";
import {byId, element, fitted, hint} from "./dom.js";
import {countOf, sentence, show} from "./format.js";
import {markSelected, onSelection, selected, standsFor, stepThrough} from "./selection.js";

const summaryColours = {
  "computing": "blue", "serial code": "yellow", "libraries": "green", "GPU": "teal",
  "MPI": "purple", "waiting": "orange", "no CPU": "orange",
  "I/O and sleep": "pink", "kernel": "brown",
  "measuring": "pale"};

function partsBar(shares) {
  const parts = shares.map(([name, share]) => ({
    share, title: `${name} ${show(share, "fraction")}`, colour: summaryColours[name] || "grey"}));
  return [element("span", {"class": "track", "role": "img",
                           "aria-label": parts.map(part => part.title).join(", ")},
    ...parts.map(({title, share, colour}) =>
      element("span", {title, style: `width:${100 * share}%;background:var(--${colour})`}))),
  legend(parts.filter(part => part.share >= 0.005))];
}

function changeItem({advice, gain, regions: indices}) {
  const most = 3;
  const links = indices.slice(0, most).map(index => regions[index]).flatMap((region, at) => [
    at ? "; " : " in ", isNamedByPlace(region) ? null : `${nameOf(region, 60)} `,
    sourceLink(region.site, region), " (", linkTo({region, view: "tree"}, "tree"), ")"]);
  return element("li", {}, sentence(advice), " ", element("span", {class: "hint"},
    "Saves at most ", element("b", {}, show(gain, "fraction")), " of the run", ...links,
    indices.length > most ? `; and ${countOf(indices.length - most, "other")}` : null));
}

export function setUpSummary() {
  const {parts, facts, spoilers, changes} = report.summary;
  for (const text of spoilers)
    byId("spoilers").append(element("p", {class: "warning"}, sentence(text)));
  if (parts.length) byId("parts").append(...partsBar(parts));
  for (const [label, text] of facts)
    byId("facts").append(element("dt", {}, label), element("dd", {}, text));
  if (changes.length)
    byId("changes").append(element("h3", {}, "Worth trying"),
      element("ol", {}, ...changes.map(changeItem)));
  return [parts, facts, spoilers, changes].some(list => list.length > 0);
}

function explanationLines({reason, figures, advice, findings}, region) {
  return [
    element("p", {}, sentence(reason), " ",
      figures.length ? hint(`(${figures.join(", ")})`) : null),
    ...advice.map(text => element("p", {}, element("b", {}, "Try: "), `${text}.`)),
    ...findings.map(finding => element("p", {}, sourceLink(finding, region), " ", finding.text))];
}

function hotSite({region: index, time, isEstimate, isLowerBound, share, explanation}) {
  const region = regions[index];
  const {paths} = region.site;
  const name = element("span", {class: "named", title: pathOf(region)},
    fitted("bdi", nameOf(region)),
    sourceLink(region.site, region, placeBeside(region) || "source"),
    linkTo({region, view: "tree"}, paths.length > 1 ? countOf(paths.length, "path") : "tree"));
  const bar = element("span", {class: "track"},
    element("span", {style: `width:${100 * share / report.hotspots[0].share}%`}));
  const own = element("span", {class: "own"},
    isEstimate ? "~" : null, show(time, "ns"), " \u00b7 ", isLowerBound ? ">" : null,
    show(share, "fraction"));
  const badge = explanation ? element("span", {
    class: explanation.limit === "unknown" ? "badge unknown" : "badge",
    title: explanation.verdict}, explanation.limit) : null;
  return element("div", standsFor(region, "hot", "site"), element("div", {}, name, bar, own, badge),
    ...explanation ? explanationLines(explanation, region) : []);
}

export function setUpHotSites() {
  const list = byId("hot-list");
  const isOfSelectedSite = region => region.site === selected.site;
  if (report.ranks > 1) list.previousElementSibling.append(", each on its slowest rank");
  list.append(...report.hotspots.map(hotSite));
  onSelection(() => markSelected(list, isOfSelectedSite));
  stepThrough(list, () => report.hotspots.map(({region}) => regions[region])
    .map(region => isOfSelectedSite(region) ? selected : region));
  return report.hotspots.length > 0;
}
