// The region tree, which sorts, searches and folds.
import {columnGroups, contextOf, figure, nameOf, nestedNameOf, noteOn, pathOf, placeBeside, regions,
  report, shown, wholeRun} from "./data.js";
import {button, byId, element, hint, nameAndHint, onKeys, textWidth} from "./dom.js";
import {countOf, shorten, show} from "./format.js";
import {Rows} from "./rows.js";
import {onSelection, regionAt, select, selected, standsFor, steadily, stepKeys}
  from "./selection.js";

const nameColumn = {key: "name", title: "Region", help: "The region and its place"};
const deepestIndent = 12;
const indentWidth = 12;
const columnsInSight = 4;

function widthOfColumn({title, unit, values, marks}) {
  const known = values.filter(value => value > 0);
  const extremes = [Math.min, Math.max].map(
    pick => known.length ? known.reduce((a, b) => pick(a, b)) : null);
  const typical = unit === "count" || unit === "rank" ? [] : [0.888, 888, 8.88e6];
  const widest = Math.max(...[...extremes, ...typical].map(
    value => textWidth((marks ? "~" : "") + show(unit === "fraction" ? 1 : value, unit))));
  return 18 + Math.max(widest, textWidth(`${shorten(title, 30)}\u25be`, "bold 13px"));
}

class Tree {
  constructor() {
    this.grid = byId("tree-grid");
    this.rows = new Rows(byId("tree-rows"), 24, index => this.row(index),
      {pinned: () => this.listed.indexOf(selected), longestStep: 2});
    this.folded = new Set();
    this.sortKey = null; // The order first entered.
    this.matches = null; // Everything.
    this.isFlat = false;
    this.namesWidth = this.widthOfNames();
  }

  compare(a, b) {
    const sign = this.ascending ? 1 : -1;
    if (this.sortKey === nameColumn.key)
      return sign * this.collator.compare(a.site.label, b.site.label);
    const [first, second] = [figure(a, this.sortKey), figure(b, this.sortKey)];
    // What was not measured comes last in either direction.
    if (first === null || second === null) return (first === null) - (second === null);
    return sign * (first - second);
  }

  sorted(list) {
    return this.sortKey === null ? list : [...list].sort((a, b) => this.compare(a, b));
  }

  /** With no recursion, since call paths can be deeper than the stack. */
  inTreeOrder() {
    const found = [];
    for (const pending = [wholeRun]; pending.length;) {
      const region = pending.pop();
      if (region !== wholeRun) found.push(region);
      if (this.folded.has(region)) continue;
      const children = this.sorted(region.children.filter(c => !this.matches || this.kept.has(c)));
      for (let i = children.length; i-- > 0;) pending.push(children[i]);
    }
    return found;
  }

  update(keepsPlace = false) {
    this.listed = this.isFlat ? this.sorted([...(this.matches || regions)]) : this.inTreeOrder();
    steadily(() => this.rows.resize(this.listed.length, keepsPlace));
    this.grid.setAttribute("aria-rowcount", this.listed.length + 1);
    const all = countOf(regions.length, "call path");
    byId("tree-count").textContent =
      this.matches ? `${show(this.matches.size, "count")} of ${all}` : all;
    this.rows.draw();
  }

  restart() {
    this.grid.scrollTop = 0;
    this.update();
  }

  /** Every word must be in the name, the function or the file. The regions around a match stay. */
  search(text) {
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    const fits = ({name, label, function: inside, source, line}) => {
      const file = source === null ? "" : report.sources[source].name;
      const about = `${name} ${label} ${inside} ${file}:${line}`.toLowerCase();
      return words.every(word => about.includes(word));
    };
    const sites = new Set(report.sites.filter(fits));
    this.matches = words.length ? new Set(regions.filter(region => sites.has(region.site))) : null;
    this.kept = new Set();
    for (const match of this.matches || [])
      for (let at = match; at && !this.kept.has(at); at = at.parent) {
        this.kept.add(at);
        this.folded.delete(at);
      }
    this.restart();
    if (!this.matches) this.reveal(selected);
  }

  flatten(isFlat) {
    this.isFlat = isFlat;
    this.namesWidth = this.widthOfNames();
    this.fitColumns();
    this.restart();
    if (!this.isFilteredOut(selected)) this.reveal(selected);
  }

  isFilteredOut(region) {
    return this.matches !== null && !(this.isFlat ? this.matches : this.kept).has(region);
  }

  /** Largest first, or A to Z; then the reverse; then as first entered. */
  sortBy({key}) {
    const startsAscending = key === nameColumn.key;
    this.collator = this.collator || new Intl.Collator("en", {numeric: true});
    if (this.sortKey !== key) Object.assign(this, {sortKey: key, ascending: startsAscending});
    else if (this.ascending === startsAscending) this.ascending = !startsAscending;
    else this.sortKey = null;
    this.markSort();
    this.restart();
  }

  markSort() {
    for (const cell of byId("tree-head").children)
      cell.setAttribute("aria-sort", cell.dataset.key !== this.sortKey ? "none"
        : this.ascending ? "ascending" : "descending");
  }

  /** Its name, and the hint beside that. */
  textsOf(region) {
    return this.isFlat ? [nameOf(region), contextOf(region)]
      : [nestedNameOf(region), placeBeside(region)];
  }

  indentOf(region) {
    return 4 + indentWidth * Math.min(this.isFlat ? 0 : region.depth, deepestIndent);
  }

  /** Only the names with the most letters are measured. */
  widthOfNames() {
    const measure = ([, region, text]) => this.indentOf(region) + 38 + textWidth(text);
    return Math.max(...regions.map(region => {
      const level = !this.isFlat && region.depth > deepestIndent ? `[${region.depth + 1}] ` : "";
      const text = level + this.textsOf(region).join("");
      return [this.indentOf(region) + 7 * text.length, region, text];
    }).sort((a, b) => b[0] - a[0]).slice(0, 50).map(measure));
  }

  /** Names come first: before one is cut, all but the first few columns make way to the right. */
  fitColumns() {
    const sum = widths => widths.reduce((a, b) => a + b, 0);
    const whole = this.grid.offsetWidth - 20; // There may be a scroll bar.
    const roomBeside = count => whole - sum(this.widths.slice(0, count));
    let count = this.widths.length;
    while (count > columnsInSight && roomBeside(count) < this.namesWidth) --count;
    const names = Math.max(200, roomBeside(count));
    this.grid.style.setProperty("--columns",
      `minmax(${names}px, 1fr) ${this.widths.join("px ")}px`);
    this.grid.style.setProperty("--least", `${names + sum(this.widths)}px`);
  }

  showGroup(group) {
    this.columns = columnGroups.get(group);
    this.widths = this.columns.map(widthOfColumn);
    this.fitColumns();
    byId("tree-note").textContent = noteOn(group);
    byId("tree-head").replaceChildren(...[nameColumn, ...this.columns].map(column =>
      element("span", {"role": "columnheader", "data-key": column.key},
        button(shorten(column.title, 30), () => this.sortBy(column), {title: column.help}))));
    for (const choice of byId("tree-groups").children)
      choice.setAttribute("aria-pressed", choice.textContent === group);
    this.markSort();
    this.update();
  }

  cell(region, {key}) {
    const fill = key === "share" ? figure(region, key) : null;
    return element("span", {role: "gridcell", class: fill ? "gauge" : null,
                            style: fill ? `--fill:${100 * fill}%` : null}, shown(region, key));
  }

  row(index) {
    const region = this.listed[index];
    const depth = this.isFlat ? 0 : region.depth;
    const isContext = this.matches && !this.matches.has(region);
    return element("div", {
      ...standsFor(region, "row", isContext ? "row context" : "row", "row"),
      "aria-rowindex": index + 2, "aria-level": depth + 1,
      "aria-expanded": this.canFold(region) ? !this.folded.has(region) : null},
    element("span", {role: "gridcell", class: "named", title: pathOf(region),
                     style: `padding-left:${this.indentOf(region)}px`},
    element("span", {class: "twisty"}), depth > deepestIndent ? hint(`[${depth + 1}] `) : null,
    ...nameAndHint(...this.textsOf(region))),
    ...this.columns.map(column => this.cell(region, column)));
  }

  canFold(region) {
    return !this.isFlat && region.children.length > 0;
  }

  toggle(region) {
    if (!this.canFold(region)) return;
    if (!this.folded.delete(region)) this.folded.add(region);
    this.update(true);
  }

  /** Unfolds what hides the region, and drops a search that does. */
  reveal(region) {
    if (!this.listed.includes(region)) {
      for (let at = region.parent; at; at = at.parent) this.folded.delete(at);
      if (this.isFilteredOut(region)) {
        byId("search").value = "";
        this.matches = null;
      }
      this.update();
    }
    this.rows.reveal(this.listed.indexOf(region), 6);
    this.rows.draw();
  }

  stepOut() {
    if (this.canFold(selected) && !this.folded.has(selected)) this.toggle(selected);
    else if (!this.isFlat) select(selected.parent);
  }

  stepIn() {
    const next = this.listed[this.listed.indexOf(selected) + 1];
    if (this.folded.has(selected)) this.toggle(selected);
    else if (next && next.parent === selected) select(next);
  }

  goToFirstMatch() {
    select(this.listed.find(region => !this.matches || this.matches.has(region)));
    this.grid.focus();
  }
}

export function setUpTree() {
  const tree = new Tree();
  for (const group of columnGroups.size > 1 ? columnGroups.keys() : [])
    byId("tree-groups").append(button(group, () => tree.showGroup(group)));
  tree.showGroup("Time");
  onSelection((region, clicked) =>
    clicked === byId("tree") ? tree.rows.draw() : tree.reveal(region));
  addEventListener("resize", () => tree.fitColumns());

  const search = byId("search");
  search.addEventListener("input", () => tree.search(search.value));
  onKeys(search, {Enter: () => tree.goToFirstMatch(), ArrowDown: () => tree.goToFirstMatch(),
                  Escape: () => tree.search(search.value = "")});
  byId("flat").addEventListener("change", event => tree.flatten(event.target.checked));
  tree.grid.addEventListener("click", ({target}) => {
    if (target.matches(".twisty")) tree.toggle(regionAt(target));
  });
  onKeys(tree.grid, {...stepKeys(() => tree.listed), Enter: () => tree.toggle(selected),
                     ArrowLeft: () => tree.stepOut(), ArrowRight: () => tree.stepIn()});
  document.addEventListener("keydown", event => {
    if (event.key !== "/" || event.target.matches("[type=search], select")) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  return true;
}
