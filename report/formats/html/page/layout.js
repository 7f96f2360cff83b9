// Finds room on a chart, so that no dot or label lies on another. A box is {x, y, width, height}.

function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export class Room {
  constructor(bounds) {
    this.bounds = bounds;
    this.taken = [];
  }

  holds({x, y, width, height}) {
    const {left, right, top, bottom} = this.bounds;
    return x >= left && x + width <= right && y >= top && y + height <= bottom;
  }

  /** The first of the boxes that is free, if any is. */
  take(boxes) {
    for (const box of boxes) {
      if (!this.holds(box) || this.taken.some(other => overlap(box, other))) continue;
      this.taken.push(box);
      return box;
    }
    return null;
  }
}

/** Squares around a point, the nearest first. */
export function* squaresAround({x, y}, size) {
  for (let distance = 0; distance < 120; distance += 3)
    for (let step = 0, steps = Math.max(1, distance); step < steps; ++step) {
      const angle = 2 * Math.PI * step / steps;
      yield {x: x + distance * Math.cos(angle) - size / 2,
             y: y + distance * Math.sin(angle) - size / 2, width: size, height: size};
    }
}

/** Places for a label around a box: those that touch it, and then those that need a leader. */
export function* labelsAround(box, width, height) {
  const middle = box.y + (box.height - height) / 2;
  for (const gap of [2, 24, 48, 72])
    for (const rise of gap > 2 ? [0, 1, -1, 2, -2, 3, -3] : [0])
      for (const x of [box.x + box.width + gap, box.x - gap - width])
        yield {x, y: middle + rise * height, width, height, isFar: gap > 2};
}
