// The roofline, on logarithmic axes. Ceilings depend on a region's threads and precision, so those
// of one region are drawn at a time.
import {figure, nameOf, pathOf, rankedBy, regions, report, shown} from "./data.js";
import {byId, shape} from "./dom.js";
import {countOf, show} from "./format.js";
import {firstAndSelected, onSelection, selected, standsFor, stepThrough} from "./selection.js";

const plot = {width: 860, height: 380, left: 62, right: 845, top: 14, bottom: 336};
const mostPoints = 200;
const mostLabels = 8;

/** Whole decades around the values, laid between two coordinates. */
function logAxis(values, from, to) {
  const logs = values.map(Math.log10).filter(Number.isFinite);
  const low = Math.floor(Math.min(...logs) - 0.15);
  const high = Math.ceil(Math.max(...logs) + 0.15);
  const ticks = [];
  for (let power = low; power <= high; power += Math.ceil((high - low) / 10)) ticks.push(power);
  return {least: 10 ** low, most: 10 ** high, ticks, decade: Math.abs(to - from) / (high - low),
          at: value => from + (to - from) * (Math.log10(value) - low) / (high - low)};
}

function gridOf(x, y) {
  const label = power => Math.abs(power) > 4 ? `1e${power}` : String(Number(`1e${power}`));
  const middle = {"text-anchor": "middle"};
  return [
    ...x.ticks.flatMap(power => {
      const at = x.at(10 ** power);
      return [shape("line", {class: "grid", x1: at, x2: at, y1: plot.top, y2: plot.bottom}),
              shape("text", {x: at, y: plot.bottom + 17, ...middle}, label(power))];
    }),
    ...y.ticks.flatMap(power => {
      const at = y.at(10 ** power);
      return [shape("line", {class: "grid", x1: plot.left, x2: plot.right, y1: at, y2: at}),
              shape("text", {"x": plot.left - 7, "y": at + 4, "text-anchor": "end"}, label(power))];
    }),
    shape("text", {x: (plot.left + plot.right) / 2, y: plot.height - 6, ...middle}, "FLOP/B"),
    shape("text", {transform: `translate(14 ${plot.bottom / 2}) rotate(-90)`, ...middle},
      "GFLOP/s")];
}

function ceilingsOf({compute, levels, nearest}, x, y) {
  const line = (name, x1, y1, x2) => shape("line", {
    class: name === nearest ? "ceiling nearest" : "ceiling",
    x1: x.at(x1), y1: y.at(y1), x2: x.at(x2), y2: y.at(compute)});
  const slope = -Math.atan2(y.decade, x.decade) * 180 / Math.PI;
  const slanted = Object.entries(levels).flatMap(([name, rate], order, all) => {
    const start = Math.max(x.least, y.least / rate);
    const ridge = compute / rate;
    // Staggered along their lines, since two levels can be nearly as fast.
    const at = start * (ridge / start) ** (0.04 + 0.62 * order / all.length);
    return [line(name, start, start * rate, ridge), shape("text", {
      class: "label", y: -5,
      transform: `translate(${x.at(at)} ${y.at(at * rate)}) rotate(${slope})`},
    `${name} ${show(rate, "number")} GB/s`)];
  });
  return [...slanted,
    line("compute", compute / Math.max(...Object.values(levels)), compute, x.most),
    shape("text", {"class": "label", "x": plot.right - 4, "y": y.at(compute) - 6,
                   "text-anchor": "end"}, `compute ${show(compute, "number")} GFLOP/s`)];
}

/** A label that would lie on an earlier one is left out. */
function pointLabels(points, centreOf) {
  const placed = [];
  return points.flatMap(region => {
    const {cx, cy} = centreOf(region);
    if (placed.some(other => Math.abs(other.cy - cy) < 14 && Math.abs(other.cx - cx) < 200))
      return [];
    placed.push({cx, cy});
    const side = cx > plot.right - 220 ? -1 : 1;
    return [shape("text", {"class": "label", "x": cx + 13 * side, "y": cy + 4,
                           "text-anchor": side < 0 ? "end" : "start"}, nameOf(region, 28))];
  });
}

function drawRoofline(points, owner) {
  const {compute, levels} = owner.roof;
  const x = logAxis([...points.map(region => figure(region, "flops_per_byte")),
    ...Object.values(levels).flatMap(rate => [compute / rate, compute / rate / 4])],
  plot.left, plot.right);
  const y = logAxis(
    [compute, compute / 10, ...points.map(region => figure(region, "gflops_per_second"))],
    plot.bottom, plot.top);
  const centreOf = region =>
    ({cx: x.at(figure(region, "flops_per_byte")), cy: y.at(figure(region, "gflops_per_second"))});
  const dot = region => shape("circle", {
    ...standsFor(region, "dot", "dot"), ...centreOf(region),
    r: 4 + 5 * Math.sqrt(Math.min(1, figure(region, "share")))},
  shape("title", {}, `${pathOf(region)}\n${shown(region, "gflops_per_second")} GFLOP/s at ` +
    `${shown(region, "flops_per_byte")} FLOP/B`));
  const others = points.filter(region => region !== owner);
  return shape("svg", {viewBox: `0 0 ${plot.width} ${plot.height}`},
    ...gridOf(x, y), ...ceilingsOf(owner.roof, x, y), ...others.map(dot), dot(owner),
    ...pointLabels([owner, ...others.slice(0, mostLabels)], centreOf));
}

export function setUpRoofline() {
  const chart = byId("roofline-chart");
  const note = byId("roofline-note");
  const roofed = rankedBy(region => region.roof ? figure(region, "self_seconds") : null);
  const ranked = roofed.filter(
    region => figure(region, "flops_per_byte") > 0 && figure(region, "gflops_per_second") > 0);
  if (!ranked.length) {
    chart.hidden = true;
    note.textContent = report.hasPeaks
      ? "No region can be placed: that needs all its FLOPs and bytes, and neither may be 0."
      : "The machine's ceilings are unknown. Run 'pragmeter peaks' there, and report again.";
    return regions.some(region => figure(region, "flops_per_byte") !== null);
  }
  onSelection(() => {
    const points = firstAndSelected(ranked, mostPoints);
    const owner = points.includes(selected) ? selected : ranked[0];
    const undrawn = roofed.length - points.length;
    chart.replaceChildren(drawRoofline(points, owner));
    note.textContent = `Ceilings for ${nameOf(owner, 30)}, which reaches ` +
      `${shown(owner, "roofline_share")} of the ${owner.roof.nearest} ceiling.` +
      (undrawn ? ` Not drawn: ${countOf(undrawn, "region")}, short or off the axes.` : "");
  });
  stepThrough(chart, () => ranked);
  return true;
}
