// Figures as the tables show them (support/Units.cpp). null was not measured, and shows as "-".

const nextUnit = 999.5; // From here on, three digits round up to 1000.

/** A tie goes to the even digit, as in C, where toFixed would round it up. */
function fixed(value, digits) {
  const below = Math.floor(value * 10 ** digits);
  const isTie = value * 2 ** (digits + 1) % 2 === 1;
  return (isTie && below % 2 === 0 ? below / 10 ** digits : value).toFixed(digits);
}

function threeDigits(value) {
  return fixed(value, value < 0.9995 ? 3 : value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

function showCount(count) {
  if (Math.abs(count) >= 1e15) return count.toExponential(3);
  return count.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");
}

function showNumber(number) {
  if (number === 0) return "0";
  if (number < 0.001 || number >= 1e9) return number.toExponential(2);
  return number < nextUnit ? threeDigits(number) : showCount(number);
}

function showDuration(nanoseconds) {
  if (nanoseconds < nextUnit) return `${fixed(nanoseconds, 0)} ns`;
  if (nanoseconds < nextUnit * 1e3) return `${threeDigits(nanoseconds / 1e3)} us`;
  if (nanoseconds < nextUnit * 1e6) return `${threeDigits(nanoseconds / 1e6)} ms`;
  return `${showNumber(nanoseconds / 1e9)} s`;
}

function showPercent(fraction) {
  if (fraction > 0 && fraction < 0.0005) return "<0.1%";
  return `${fraction >= 10 ? showNumber(fraction * 100) : fixed(fraction * 100, 1)}%`;
}

function showAmount(amount, unit) {
  if (amount < nextUnit) return `${Number(amount.toPrecision(3))} ${unit}`;
  let value = amount;
  for (const prefix of "kMGTPEZY") {
    value /= 1000;
    if (value < nextUnit) return `${threeDigits(value)} ${prefix}${unit}`;
  }
  return `${amount.toExponential(2)} ${unit}`;
}

const formats = {count: showCount, number: showNumber, ns: showDuration, fraction: showPercent,
                 rank: number => `rank ${number}`};

export function show(value, unit) {
  return value === null ? "-" : (formats[unit] || showAmount)(value, unit);
}

export function countOf(count, one, many = `${one}s`) {
  return `${showCount(count)} ${count === 1 ? one : many}`;
}

export function sentence(clause) {
  return `${clause}.`.replace(/^[a-z](?=[a-z]*[ ,;:])/, first => first.toUpperCase());
}

/** Cuts out the middle, since similar names tend to differ at one end. */
export function shorten(text, most) {
  if (text.length <= most) return text;
  const letters = [...text];
  if (letters.length <= most) return text;
  const half = Math.floor((most - 1) / 2);
  return `${letters.slice(0, half).join("")}\u2026${letters.slice(-half).join("")}`;
}
