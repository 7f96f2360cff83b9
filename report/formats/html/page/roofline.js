// The roofline, on logarithmic axes. Ceilings depend on a region's threads and precision, so those
// of one region are drawn at a time. Axes and dots stay where they are, whatever is selected.
import {briefNameOf, figure, nameOf, pathOf, placeBeside, rankedBy, regions, report, shown}
  from "./data.js";
import {byId, shape, textWidth} from "./dom.js";
import {countOf, show} from "./format.js";
import {labelsAround, Room, squaresAround} from "./layout.js";
import {onSelection, selected, standsFor, stepThrough} from "./selection.js";

const plot = {width: 860, height: 420, left: 62, right: 845, top: 4, bottom: 376};
const headroom = 62; // Above the highest ceiling, for the ceilings' labels.
const mostPoints = 30;
const mostLabels = 8;
const mostDecades = 5;
const labelHeight = 15;

/** Of its site, over all call paths. */
function ownShare({site}) {
  if (site.ownShare === undefined)
    site.ownShare = site.paths.reduce((sum, path) => sum + figure(path, "self_seconds"), 0) /
      report.time;
  return site.ownShare;
}

/** Its dot would only repeat those of the regions inside it. */
function isWrapper(region) {
  return figure(region, "self_seconds") < 0.1 * figure(region, "seconds") &&
    ownShare(region) < 0.01;
}

function firstOfEachSite(items, siteOf) {
  const seen = new Set();
  return items.filter(item => !seen.has(siteOf(item)) && seen.add(siteOf(item)));
}

/**
 * Spans `needed`, and then as many of the points' figures as fit, the hottest first. A point with
 * under 1% of the run may add only a decade. `at` keeps the others on the edge.
 */
function logAxis(needed, points, key, from, to) {
  let low = Math.log10(Math.min(...needed));
  let high = Math.log10(Math.max(...needed));
  let most = Math.max(mostDecades, high - low);
  points.forEach((region, order) => {
    const log = Math.log10(figure(region, key));
    if (order && ownShare(region) < 0.01 && ownShare(points[order - 1]) >= 0.01)
      most = Math.min(most, high - low + 1);
    const [lower, higher] = [Math.min(low, log), Math.max(high, log)];
    if (higher - lower <= most || !order) [low, high] = [lower, higher];
  });
  low -= 0.2;
  const ticks = [];
  for (let power = Math.floor(low); power <= high; power += Math.ceil((high - low) / 10))
    for (const digit of high - low < 2.5 ? [1, 2, 5] : [1]) ticks.push(Number(`${digit}e${power}`));
  const [least, largest] = [10 ** low, 10 ** high];
  const holds = value => value >= least && value <= largest * 1.0001;
  const within = value => Math.min(largest, Math.max(least, value));
  return {least, holds, ticks: ticks.filter(holds),
          at: value => from + (to - from) * (Math.log10(within(value)) - low) / (high - low)};
}

/** They hold the ceilings of every region that could be selected. */
function axesFor(points, all) {
  const computes = [...new Set(all.map(({roof}) => roof.compute))];
  const ridges = [...new Set(all.flatMap(
    ({roof}) => Object.values(roof.levels).map(rate => roof.compute / rate)))];
  const x = logAxis([Math.min(...ridges) / 2, Math.max(...ridges) * 2], points, "flops_per_byte",
    plot.left, plot.right - 12);
  const y = logAxis([...computes, Math.max(...computes) / 10], points, "gflops_per_second",
    plot.bottom, plot.top + headroom);
  return {x, y};
}

function gridOf({x, y}) {
  const label = value => value > 5e4 || value < 1e-4 ? value.toExponential() : String(value);
  const middle = {"text-anchor": "middle"};
  return [
    ...x.ticks.flatMap(value => {
      const at = x.at(value);
      return [shape("line", {class: "grid", x1: at, x2: at, y1: plot.top, y2: plot.bottom}),
              shape("text", {x: at, y: plot.bottom + 20, ...middle}, label(value))];
    }),
    ...y.ticks.flatMap(value => {
      const at = y.at(value);
      return [shape("line", {class: "grid", x1: plot.left, x2: plot.right, y1: at, y2: at}),
              shape("text", {"x": plot.left - 10, "y": at + 4, "text-anchor": "end"},
                label(value))];
    }),
    shape("text", {x: (plot.left + plot.right) / 2, y: plot.height - 6, ...middle}, "FLOP/B"),
    shape("text", {transform: `translate(12 ${plot.bottom / 2}) rotate(-90)`, ...middle},
      "GFLOP/s")];
}

function labelIn(box, text) {
  return shape("text", {class: "label", x: box.x, y: box.y + 11}, text);
}

function leader(x1, y1, x2, y2) {
  return shape("line", {class: "leader", x1, y1, x2, y2});
}

/** Each level is labelled above its ridge, the fastest first. */
function ceilingsOf({compute, levels, nearest}, {x, y}, room) {
  const roof = y.at(compute);
  const line = (name, x1, y1, x2) =>
    shape("line", {class: name === nearest ? "ceiling nearest" : "ceiling", x1, y1, x2, y2: roof});
  const labelled = (text, end) => {
    const width = textWidth(text, "12px");
    const box = room.take([1, 2, 3, 4].map(row => ({
      x: Math.max(plot.left, end - width - 3), y: roof - 2 - row * labelHeight,
      width: width + 3, height: labelHeight})));
    if (!box) return [];
    return [labelIn(box, text), end < plot.right ? leader(end, roof, end, box.y + 3) : null];
  };
  const slanted = Object.entries(levels).sort((a, b) => b[1] - a[1]).flatMap(([name, rate]) => {
    const start = Math.max(x.least, y.least / rate);
    const ridge = x.at(compute / rate);
    return [line(name, x.at(start), y.at(start * rate), ridge),
            ...labelled(`${name} ${show(rate, "number")} GB/s`, ridge)];
  });
  return [...slanted,
    line("compute", x.at(compute / Math.max(...Object.values(levels))), roof, plot.right),
    ...labelled(`compute ${show(compute, "number")} GFLOP/s`, plot.right)];
}

/** A dot that would lie on a hotter one stands beside it, with a line to its true place. */
function placeDot(region, {x, y}, room) {
  const [intensity, rate] = [figure(region, "flops_per_byte"), figure(region, "gflops_per_second")];
  const truth = {x: x.at(intensity), y: y.at(rate)};
  const r = 4 + 6 * Math.sqrt(Math.min(1, ownShare(region)));
  const box = room.take(squaresAround(truth, 2 * r));
  return box && {region, truth, box, r, cx: box.x + r, cy: box.y + r,
                 isBeyond: !x.holds(intensity) || !y.holds(rate)};
}

function circleOf({region, cx, cy, r, isBeyond}) {
  const attributes = standsFor(region, "dot", isBeyond ? "dot beyond" : "dot");
  return shape("circle", {...attributes, cx, cy, r},
    shape("title", {}, `${pathOf(region)}\n${shown(region, "gflops_per_second")} GFLOP/s at ` +
      `${shown(region, "flops_per_byte")} FLOP/B`));
}

/** One for a site, and none where there is no room. */
function dotLabels(dots, room) {
  return firstOfEachSite(dots, dot => dot.region.site)
    .slice(0, mostLabels).flatMap(({region, box, cx, cy}) => {
      const text = briefNameOf(region);
      const at = room.take(labelsAround(box, textWidth(text, "12px") + 2, labelHeight));
      if (!at) return [];
      return [labelIn(at, text), !at.isFar ? null
        : leader(cx, cy, at.x > cx ? at.x - 2 : at.x + at.width, at.y + labelHeight / 2)];
    });
}

function drawRoofline(points, owner, axes) {
  const room = new Room({...plot, left: plot.left - 10, bottom: plot.bottom + 10});
  const dots = [...new Set([...points, owner])]
    .map(region => placeDot(region, axes, room)).filter(Boolean);
  const ceilings = ceilingsOf(owner.roof, axes, room);
  const labels = dotLabels([...dots.filter(dot => dot.region === owner), ...dots], room);
  return shape("svg", {viewBox: `0 0 ${plot.width} ${plot.height}`},
    ...gridOf(axes), ...ceilings, ...labels, ...dots.map(circleOf),
    ...dots.map(({truth, cx, cy}) => leader(cx, cy, truth.x, truth.y)));
}

function rooflineNote(owner, chart, undrawn) {
  return `Ceilings for ${`${nameOf(owner)} ${placeBeside(owner)}`.trim()}, which reaches ` +
    `${shown(owner, "roofline_share")} of the ${owner.roof.nearest} ceiling. ` +
    "A dot is a site's hottest call path; one that had to make way points to its true place. " +
    (chart.querySelector(".beyond") ? "Hollow dots lie beyond the axes. " : "") +
    (undrawn ? `Drawn only when selected: ${countOf(undrawn, "other call path")}.` : "");
}

export function setUpRoofline() {
  const chart = byId("roofline-chart");
  const note = byId("roofline-note");
  const ranked = rankedBy(region => region.roof && figure(region, "flops_per_byte") > 0 &&
    figure(region, "gflops_per_second") > 0 ? figure(region, "self_seconds") : null);
  if (!ranked.length) {
    chart.hidden = true;
    note.textContent = report.hasPeaks
      ? "No region can be placed: that needs all its FLOPs and bytes, and neither may be 0."
      : "The machine's ceilings are unknown. Run 'pragmeter peaks' there, and report again.";
    return regions.some(region => figure(region, "flops_per_byte") !== null);
  }
  const workers = ranked.filter(region => !isWrapper(region));
  const points = firstOfEachSite(workers.length ? workers : ranked, region => region.site)
    .sort((a, b) => ownShare(b) - ownShare(a))
    .filter((region, order) => order < 10 || ownShare(region) >= 0.001).slice(0, mostPoints);
  const axes = axesFor(points, ranked);
  onSelection(() => {
    const owner = ranked.includes(selected) ? selected : points[0];
    chart.replaceChildren(drawRoofline(points, owner, axes));
    note.textContent = rooflineNote(owner, chart, ranked.length - points.length);
  });
  stepThrough(chart, () => points);
  return true;
}
