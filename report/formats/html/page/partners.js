// Who sends to whom: a cell for each pair of ranks, or in a large job for each pair of bins.
import {report} from "./data.js";
import {button, byId, element, onKeys} from "./dom.js";
import {countOf, show} from "./format.js";

const partnerMeasures = [{title: "Bytes", key: "bytes", unit: "B"},
                         {title: "Messages", key: "count", unit: "count"}];

function trafficOf([from, to, count, bytes]) {
  return {from, to, count, bytes};
}

class PartnerPicture {
  constructor({ranks, perBin, cells}) {
    Object.assign(this, {ranks, perBin, bins: Math.ceil(ranks / perBin), pointed: null});
    this.cells = new Map(cells.map(trafficOf).map(cell => [`${cell.from} ${cell.to}`, cell]));
    this.canvas = byId("partner-cells");
    this.step = Math.ceil(384 / this.bins);
    this.canvas.width = this.canvas.height = this.bins * this.step;
  }

  ranksOf(bin) {
    const [first, last] = [bin * this.perBin, Math.min(this.ranks, (bin + 1) * this.perBin) - 1];
    return first === last ? `rank ${first}` : `ranks ${first} to ${last}`;
  }

  /** The scale is logarithmic, since a halo's faces outweigh its corners by thousands. */
  use({key, unit}) {
    const used = [...this.cells.values()].filter(cell => cell[key] > 0);
    const [least, most] = [Math.min, Math.max].map(
      pick => used.length ? pick(...used.map(cell => cell[key])) : null);
    // Nearly equal cells look so.
    const faintest = Math.min(least, most / 10);
    const depthOf = value => Math.log(value / faintest) / Math.log(most / faintest);
    for (const cell of this.cells.values())
      cell.opacity = cell[key] > 0 ? 0.2 + 0.8 * depthOf(cell[key]) : 0.08;
    byId("partner-scale").replaceChildren(
      ...used.length ? [show(faintest, unit), element("i"), show(most, unit)] : []);
    this.draw();
  }

  draw() {
    const {step, pointed} = this;
    const pen = this.canvas.getContext("2d");
    const size = step > 8 ? step - 1 : step;
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    for (const {from, to, opacity} of this.cells.values()) {
      pen.fillStyle = `rgba(76, 134, 221, ${opacity})`;
      pen.fillRect(to * step, from * step, size, size);
    }
    Object.assign(pen, {strokeStyle: "#e8912d", lineWidth: 2});
    if (pointed) pen.strokeRect(pointed.to * step, pointed.from * step, size, size);
  }

  pointAt(row, column) {
    const [from, to] = [row, column].map(
      bin => Math.max(0, Math.min(this.bins - 1, Math.floor(bin))));
    const cell = this.cells.get(`${from} ${to}`);
    this.pointed = {from, to};
    byId("partner-cell").textContent = `From ${this.ranksOf(from)}, to ${this.ranksOf(to)}: ` +
      (cell ? `${show(cell.bytes, "B")} in ${countOf(cell.count, "message")}` : "nothing");
    this.draw();
  }

  listen() {
    for (const kind of ["pointermove", "pointerdown"])
      this.canvas.addEventListener(kind, ({clientX, clientY}) => {
        const {x, y, width, height} = this.canvas.getBoundingClientRect();
        this.pointAt(this.bins * (clientY - y) / height, this.bins * (clientX - x) / width);
      });
    const move = (down, right) => () =>
      this.pointAt(this.pointed.from + down, this.pointed.to + right);
    onKeys(this.canvas, {ArrowUp: move(-1, 0), ArrowDown: move(1, 0), ArrowLeft: move(0, -1),
                         ArrowRight: move(0, 1)});
  }
}

function pairRows(pairs) {
  return pairs.map(trafficOf).flatMap(({from, to, count, bytes}) =>
    [`rank ${from} to ${to}`, show(bytes, "B"), countOf(count, "message")]
      .map(text => element("span", {}, text)));
}

export function setUpPartners() {
  if (!report.partners) return false;
  const {ranks, perBin, pairs, heaviest} = report.partners;
  const picture = new PartnerPicture(report.partners);
  const choices = byId("partner-measures");
  const use = measure => {
    picture.use(measure);
    byId("partner-pairs").replaceChildren(...pairRows(heaviest[measure.key]));
    for (const choice of choices.children)
      choice.setAttribute("aria-pressed", choice.textContent === measure.title);
  };
  choices.append(...partnerMeasures.map(measure => button(measure.title, () => use(measure))));
  byId("partner-note").textContent = `Point-to-point messages of ${countOf(pairs, "pair")}` +
    (perBin > 1 ? `; a row or column sums ${countOf(perBin, "rank")}` : "");
  for (const [id, title] of [["partner-senders", "From"], ["partner-receivers", "To rank"]])
    byId(id).append(...[0, title, ranks - 1].map(text => element("span", {}, text)));
  use(partnerMeasures[0]);
  picture.pointAt(...heaviest.bytes[0].slice(0, 2).map(rank => rank / perBin));
  picture.listen();
  return true;
}
