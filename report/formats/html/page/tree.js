// The region tree, which sorts, searches and folds.
import {columnGroups, contextOf, figure, nameOf, pathOf, placeBeside, regions, report, shown,
  wholeRun} from "./data.js";
import {button, byId, element, hint, onKeys} from "./dom.js";
import {countOf, shorten, show} from "./format.js";
import {Rows} from "./rows.js";
import {onSelection, regionAt, select, selected, standsFor, stepKeys} from "./selection.js";

const nameColumn = {key: "name", title: "Region", help: "The region and its place"};
const deepestIndent = 12;

class Tree {
  constructor() {
    this.grid = byId("tree-grid");
    this.rows = new Rows(byId("tree-rows"), 24, index => this.row(index));
    this.folded = new Set();
    this.sortKey = null; // The order first entered.
    this.matches = null; // Everything.
    this.isFlat = false;
  }

  compare(a, b) {
    const sign = this.ascending ? 1 : -1;
    if (this.sortKey === nameColumn.key)
      return sign * this.collator.compare(a.site.name, b.site.name);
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

  update() {
    this.listed = this.isFlat ? this.sorted([...(this.matches || regions)]) : this.inTreeOrder();
    this.rows.resize(this.listed.length);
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
    const fits = ({name, function: inside, source, line}) => {
      const file = source === null ? "" : report.sources[source].name;
      const about = `${name} ${inside} ${file}:${line}`.toLowerCase();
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

  showGroup(group) {
    this.columns = columnGroups.get(group);
    const widthOf = ({title, unit}) =>
      Math.max(unit === "count" ? 112 : unit === "FLOP" ? 104 : 80,
               28 + 8.5 * Math.min(title.length, 30));
    const widths = this.columns.map(widthOf);
    this.grid.style.setProperty("--columns", `minmax(220px, 1fr) ${widths.join("px ")}px`);
    this.grid.style.setProperty("--least", `${widths.reduce((sum, w) => sum + w, 220)}px`);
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
    element("span", {role: "gridcell", title: pathOf(region),
                     style: `padding-left:${4 + 14 * Math.min(depth, deepestIndent)}px`},
    element("span", {class: "twisty"}), depth > deepestIndent ? hint(`[${depth + 1}] `) : null,
    element("bdi", {}, nameOf(region)), " ",
    hint(this.isFlat ? contextOf(region) : placeBeside(region))),
    ...this.columns.map(column => this.cell(region, column)));
  }

  canFold(region) {
    return !this.isFlat && region.children.length > 0;
  }

  toggle(region) {
    if (!this.canFold(region)) return;
    if (!this.folded.delete(region)) this.folded.add(region);
    this.update();
  }

  /** Unfolds what hides the region, and drops a search that does. */
  reveal(region) {
    if (!this.listed.includes(region)) {
      for (let at = region.parent; at; at = at.parent) this.folded.delete(at);
      if (this.matches && !(this.isFlat ? this.matches : this.kept).has(region)) {
        byId("search").value = "";
        this.matches = null;
      }
      this.update();
    }
    this.rows.reveal(this.listed.indexOf(region));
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
  onSelection(region => tree.reveal(region));

  const search = byId("search");
  search.addEventListener("input", () => tree.search(search.value));
  onKeys(search, {Enter: () => tree.goToFirstMatch(), ArrowDown: () => tree.goToFirstMatch(),
                  Escape: () => tree.search(search.value = "")});
  byId("flat").addEventListener("change", event => {
    tree.isFlat = event.target.checked;
    tree.restart();
  });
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
