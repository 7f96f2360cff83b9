// The headline and the notes.
import {regions, report} from "./data.js";
import {byId, element} from "./dom.js";
import {countOf, shorten, show} from "./format.js";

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
