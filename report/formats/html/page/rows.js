// A scrolling list that holds only the rows in sight, so that its length costs nothing.

export class Rows {
  /**
   * `body` lies in a scroller, under a heading that is one row high. `pinned` gives the index of a
   * row that stays at the edge when it would be out of sight, or -1. A scroll of more than
   * `longestStep` rows is a jump.
   */
  constructor(body, rowHeight, makeRow, {pinned = () => -1, longestStep = 0} = {}) {
    Object.assign(this, {body, rowHeight, makeRow, pinned, longestStep,
                         scroller: body.parentElement, count: 0});
    addEventListener("resize", () => this.draw());
    this.scroller.addEventListener("scroll", () => {
      if (this.firstInSight() !== this.first) this.draw();
    });
  }

  firstInSight() {
    return Math.floor(this.scroller.scrollTop / this.rowHeight);
  }

  /** With `keepsPlace`, blank space follows the last row rather than have the rows move. */
  resize(count, keepsPlace = false) {
    const {scroller, rowHeight} = this;
    const kept = keepsPlace && scroller.scrollTop > 0
      ? scroller.scrollTop + scroller.clientHeight - rowHeight : 0;
    this.count = count;
    this.body.style.height = `${Math.max(count * rowHeight, kept)}px`;
  }

  /** Scrolls the list, and never the page. After a jump, `context` rows show above. */
  reveal(index, context) {
    const {scroller, rowHeight} = this;
    const top = index * rowHeight;
    const least = top + 2 * rowHeight - scroller.clientHeight;
    const nearest = Math.min(top, Math.max(least, scroller.scrollTop));
    const isStep = Math.abs(nearest - scroller.scrollTop) <= this.longestStep * rowHeight;
    scroller.scrollTop = isStep ? nearest : Math.max(least, top - context * rowHeight);
  }

  draw() {
    const spare = 5;
    this.first = this.firstInSight();
    const inSight = Math.ceil(this.scroller.clientHeight / this.rowHeight);
    const end = Math.min(this.count, this.first + inSight + spare);
    const indices = [];
    for (let index = Math.max(0, this.first - spare); index < end; ++index) indices.push(index);
    const pinned = this.pinned();
    if (pinned >= 0 && !indices.includes(pinned))
      indices.splice(pinned < this.first ? 0 : indices.length, 0, pinned);
    this.body.style.setProperty("--above-pinned", `${Math.max(0, pinned) * this.rowHeight}px`);
    this.body.replaceChildren(...indices.map(index => {
      const row = this.makeRow(index);
      if (index === pinned) row.classList.add("pinned");
      else row.style.top = `${index * this.rowHeight}px`;
      return row;
    }));
  }
}
