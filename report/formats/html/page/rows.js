// A scrolling list that holds only the rows in sight, so that its length costs nothing.

export class Rows {
  /** `body` lies in a scroller, under a heading that is one row high. */
  constructor(body, rowHeight, makeRow) {
    Object.assign(this, {body, rowHeight, makeRow, scroller: body.parentElement, count: 0});
    this.scroller.addEventListener("scroll", () => {
      if (this.firstInSight() !== this.first) this.draw();
    });
  }

  firstInSight() {
    return Math.floor(this.scroller.scrollTop / this.rowHeight);
  }

  resize(count) {
    this.count = count;
    this.body.style.height = `${count * this.rowHeight}px`;
  }

  /** Scrolls the list, and never the page. `context` is the rows to show above after a jump. */
  reveal(index, context = 0) {
    const {scroller, rowHeight} = this;
    const top = index * rowHeight;
    const least = top + 2 * rowHeight - scroller.clientHeight;
    if (top < scroller.scrollTop || (context && least > scroller.scrollTop))
      scroller.scrollTop = top - context * rowHeight;
    else if (least > scroller.scrollTop) scroller.scrollTop = least;
  }

  draw() {
    const spare = 5;
    this.first = this.firstInSight();
    const inSight = Math.ceil(this.scroller.clientHeight / this.rowHeight);
    const end = Math.min(this.count, this.first + inSight + spare);
    const made = [];
    for (let index = Math.max(0, this.first - spare); index < end; ++index) {
      const row = this.makeRow(index);
      row.style.top = `${index * this.rowHeight}px`;
      made.push(row);
    }
    this.body.replaceChildren(...made);
  }
}
