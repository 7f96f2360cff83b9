// Imbalance among threads and among ranks, and each one's time in the selected region.
import {legend, regionBars, totalOf, track} from "./bars.js";
import {figure, nameOf, rankedBy, report, shown} from "./data.js";
import {byId, element} from "./dom.js";
import {show} from "./format.js";
import {onSelection} from "./selection.js";

function excess(more, less) {
  return region => figure(region, more) === null || figure(region, less) === null
    ? null : Math.max(0, figure(region, more) - figure(region, less));
}

function setUpThreads() {
  const lost = excess("max_busy_seconds", "mean_busy_seconds");
  const ranked = rankedBy(lost);
  regionBars(byId("thread-bars"), {
    ranked,
    parts: [{title: "Mean busy", colour: "blue", of: region => figure(region, "mean_busy_seconds")},
            {title: "Busiest thread's excess", colour: "orange", of: lost}],
    caption: region =>
      `${shown(region, "max_busy_seconds")} \u00b7 max/mean ${shown(region, "max_over_mean")}`});
  byId("threads").hidden = !ranked.length;
  return ranked.length > 0;
}

function setUpRanks() {
  const lost = excess("rank_max_seconds", "rank_mean_seconds");
  const ranked = rankedBy(lost);
  regionBars(byId("rank-bars"), {
    ranked,
    parts: [{title: "Fastest rank", colour: "blue",
             of: region => figure(region, "rank_min_seconds")},
            {title: "Up to the mean", colour: "pale",
             of: excess("rank_mean_seconds", "rank_min_seconds")},
            {title: "Slowest rank's excess", colour: "orange", of: lost}],
    caption: region => `${shown(region, "slowest_rank")}: ${shown(region, "rank_max_seconds")} ` +
      `\u00b7 max/mean ${shown(region, "rank_max_over_mean")}`});
  if (report.measuresMpi)
    byId("ranks").firstElementChild.append(", without waiting, except in MPI calls");
  byId("ranks").hidden = !ranked.length;
  return ranked.length > 0;
}

const memberLabels = new Map(report.members);

/** A rank's busy and wait times are sums over its threads, as in the tables. */
function memberBars(region) {
  const {members = [], memberCount, knowsBusy} = region;
  const listed = members.map(([index, time, busy, wait]) => ({index, time, busy, wait}));
  const parts = knowsBusy ? [{title: "Busy", colour: "blue", of: member => member.busy},
                             {title: "Wait", colour: "grey", of: member => member.wait}]
    : [{title: "Time", colour: "blue", of: member => member.time}];
  const longest = Math.max(...listed.map(member => totalOf(member, parts)));
  const which = memberCount > listed.length
    ? `: the ${listed.length / 2} most and least busy of ${show(memberCount, "count")}` : "";
  return [element("h3", {class: "name"}, `In ${nameOf(region, 60)}${which}`), legend(parts),
    ...listed.map(member => element("div", {class: "bar"},
      element("span", {class: "name"}, memberLabels.get(member.index)),
      track(member, parts, longest),
      element("span", {}, parts.map(part => show(part.of(member), "ns")).join(" + "))))];
}

export function setUpBalance() {
  const members = byId("members");
  if (report.members.length) onSelection(region => members.replaceChildren(...memberBars(region)));
  else members.append(element("p", {class: "hint"},
    "With --by=thread or --by=rank, the selected region gets a bar for each."));
  return [setUpThreads(), setUpRanks(), report.members.length > 0].includes(true);
}
