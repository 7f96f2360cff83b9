// What the page opens on: the run, the verdicts and the top regions; and the notes.
import {regionBars} from "./bars.js";
import {contextOf, figure, nameOf, pathOf, placeOf, rankedBy, regions, report, shown}
  from "./data.js";
import {byId, element} from "./dom.js";
import {countOf, shorten, show} from "./format.js";
import {onSelection, standsFor, stepThrough} from "./selection.js";

function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

export function setUpHeadline() {
  const {ranks, jobSize, processes, threads} = report;
  const parts = [];
  if (ranks && jobSize > ranks)
    parts.push(`${show(ranks, "count")} of ${countOf(jobSize, "rank")}`);
  else if (ranks) parts.push(countOf(ranks, "rank"));
  if (processes > Math.max(ranks, 1)) parts.push(countOf(processes, "process", "processes"));
  if (threads > processes) parts.push(countOf(threads, "thread"));
  parts.push(show(report.time, "ns"));
  const program = shorten(report.program, 60) || "Pragmeter";
  document.title = `${program} - Pragmeter`;
  byId("program").textContent = program;
  byId("headline").textContent = parts.join(", ");
  byId("headline").title = `Run ${report.run}\n${report.machine}`;
  byId("incomplete").hidden = report.complete;
  byId("empty").hidden = regions.length > 0;
}

function findingLine(finding) {
  const share = `about ${show(finding.share, "fraction")} of its ${finding.shareOf}`;
  return element("p", {}, element("b", {}, `${placeOf(finding)}: `),
    `${finding.text} (${share})${finding.fix && `; ${finding.fix}`}`);
}

function verdictCard({region: index, verdict, reason, figures, advice, findings}) {
  const region = regions[index];
  return element("div", standsFor(region, "verdict", "verdict"),
    element("h3", {}, element("span", {class: "name", title: pathOf(region)}, nameOf(region)),
      element("span", {class: verdict === "cannot tell" ? "badge unknown" : "badge"}, verdict)),
    element("div", {class: "hint"}, [contextOf(region), shown(region, "seconds"),
      `${shown(region, "share")} of the run`].filter(Boolean).join(" \u00b7 ")),
    element("p", {}, sentence(reason)),
    figures.length ? element("p", {class: "hint"}, `${figures.join(", ")}.`) : null,
    ...advice.map(text => element("p", {}, element("b", {}, "Try: "), `${text}.`)),
    ...findings.map(findingLine));
}

export function setUpVerdicts() {
  const list = byId("verdict-list");
  onSelection(() => list.replaceChildren(...report.verdicts.map(verdictCard)));
  stepThrough(list, () => report.verdicts.map(verdict => regions[verdict.region]));
  return report.verdicts.length > 0;
}

export function setUpTopRegions() {
  const self = region => figure(region, "self_seconds");
  const ranked = rankedBy(self);
  // Share goes by the elapsed time, which is longer than Time where threads took turns.
  const shareOf = region => show(figure(region, "seconds")
    ? figure(region, "share") * self(region) / figure(region, "seconds") : null, "fraction");
  regionBars(byId("top-bars"), {
    ranked, most: 8, parts: [{title: "Self", colour: "blue", of: self}],
    caption: region => `${shown(region, "self_seconds")} \u00b7 ${shareOf(region)}`});
  return ranked.length > 0;
}

export function setUpNotes() {
  const absent = report.sources.filter(source => !source.lines.length);
  const most = 5;
  const notes = [...report.notes, ...absent.slice(0, most).map(
    source => `${shorten(source.name, 200)} ${source.notes.join("; it ") || "is empty"}`)];
  if (absent.length > most)
    notes.push(`the text of ${countOf(absent.length - most, "more source file")} is absent`);
  for (const note of notes) byId("note-list").append(element("li", {}, note));
  return notes.length > 0;
}
