// The icicle chart: each region lies under the one around it, as wide as its time.
import {ancestorsOf, figure, nestedNameOf, pathOf, report, shown, wholeRun} from "./data.js";
import {byId, element, onKeys} from "./dom.js";
import {countOf, shorten, show} from "./format.js";
import {markSelected, onSelection, regionAt, select, selected, standsFor} from "./selection.js";

const iceHeight = 24;
const mostLevels = 14;
const narrowest = 0.004; // Of the chart's width, which bounds the number of boxes.

// A region with no time is as wide as those inside it, which would else be out of sight.
const spans = new Map([[wholeRun, report.time]]);
for (const region of [...report.regions].reverse())
  spans.set(region, figure(region, "elapsed_seconds") || figure(region, "seconds") ||
                    region.children.reduce((sum, child) => sum + spans.get(child), 0));

function spanOf(region) {
  return spans.get(region);
}

function timedChildren(region) {
  return region.children.filter(child => spanOf(child) > 0);
}

/**
 * Boxes of {region, level, left, width} for `top` and what is inside it, level by level. Children
 * that are too narrow share one box, with `crowd` for their number, so as not to look like Self.
 * What samples found in a region's own time has boxes with a `part`.
 */
function layOut(top) {
  const wanted = new Set(selected ? [...ancestorsOf(selected, mostLevels), selected] : []);
  const outer = top === wholeRun ? [] : [wholeRun, ...ancestorsOf(top, 2)];
  const boxes = [...outer, top].map(
    (region, level) => ({region, level, left: 0, width: 1, isOuter: region !== top}));
  for (let i = outer.length; i < boxes.length && boxes[i].level < mostLevels; ++i) {
    const {region, level, width} = boxes[i];
    if (!region) continue;
    const children = timedChildren(region);
    // Children that peak on different threads or ranks can add up to more than their parent.
    const whole = Math.max(spanOf(region), children.reduce((sum, c) => sum + spanOf(c), 0));
    let left = boxes[i].left;
    const rest = {crowd: 0, level: level + 1, width: 0};
    for (const child of children) {
      const part = width * spanOf(child) / whole;
      if (part >= narrowest || wanted.has(child)) {
        boxes.push({region: child, level: level + 1, left, width: part});
        left += part;
      } else {
        rest.crowd += 1;
        rest.width += part;
      }
    }
    if (rest.width >= narrowest) boxes.push({...rest, left});
    left += rest.width;
    const own = boxes[i].left + width - left;
    for (const [name, share] of region.parts || []) {
      if (own * share < narrowest) continue;
      boxes.push({part: {name, share}, level: level + 1, left, width: own * share});
      left += own * share;
    }
  }
  return boxes;
}

/** From the name, so that a region keeps its colour from one report to the next. */
function hueOf(name) {
  let hash = 0;
  for (const letter of name.slice(0, 64)) hash = (hash * 131 + letter.codePointAt(0)) % 9973;
  return 150 + hash % 150;
}

function iceBox({region, level, left, width, isOuter, crowd, part}) {
  const style = `top:${level * iceHeight}px;left:${100 * left}%;width:${100 * width}%`;
  if (crowd)
    return element("div", {class: "ice crowd", style, title: countOf(crowd, "short region")});
  if (part) {
    const title = `${shorten(part.name, 200)}\nAbout ${show(part.share, "fraction")} of Self`;
    return element("div", {class: "ice name part", style, title},
      width > 0.03 ? shorten(part.name, 120) : null);
  }
  if (region === wholeRun)
    return element("div", {class: "ice name outer", style}, `Run, ${show(report.time, "ns")}`);
  const about =
    `${pathOf(region)}\n${shown(region, "seconds")}, ${shown(region, "share")} of the run`;
  return element("div", {...standsFor(region, "ice", isOuter ? "ice name outer" : "ice name"),
                         style: `${style};--hue:${hueOf(region.site.name)}`, title: about},
  width > 0.03 ? `${nestedNameOf(region)}, ${shown(region, "seconds")}` : null);
}

export function setUpIcicle() {
  const chart = byId("icicle-chart");
  let boxes = [];
  let levels = 0;
  let zoomed = wholeRun;
  const zoom = top => {
    zoomed = top;
    boxes = layOut(top);
    // It never shrinks, or the page below would jump under the pointer.
    levels = Math.max(levels, boxes[boxes.length - 1].level + 1);
    chart.style.height = `${levels * iceHeight}px`;
    chart.replaceChildren(...boxes.map(iceBox));
    byId("zoom-out").disabled = top === wholeRun;
  };
  const holds = (list, region) => list.some(box => box.region === region);

  onSelection(region => {
    if (!holds(boxes, region) && spanOf(region) > 0)
      zoom([zoomed, wholeRun].find(top => holds(layOut(top), region)) || region.parent);
    // The boxes stay, so that a second click makes a double click.
    markSelected(chart);
  });

  const sibling = by => () => {
    const all = timedChildren(selected.parent);
    select(all[all.indexOf(selected) + by]);
  };
  onKeys(chart, {
    ArrowLeft: sibling(-1), ArrowRight: sibling(1), ArrowUp: () => select(selected.parent),
    ArrowDown: () => select(timedChildren(selected).sort((a, b) => spanOf(b) - spanOf(a))[0]),
    Enter: () => zoom(selected), Escape: () => zoom(wholeRun)});
  chart.addEventListener("dblclick", event => zoom(regionAt(event.target) || wholeRun));
  byId("zoom-out").addEventListener("click", () => {
    zoom(wholeRun);
    chart.focus();
  });
  zoom(wholeRun);
  return timedChildren(wholeRun).length > 0;
}
