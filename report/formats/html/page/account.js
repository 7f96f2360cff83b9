// The GPU time account, as a stacked bar for each region.
import {regionBars} from "./bars.js";
import {columnGroups, figure, rankedBy, shown} from "./data.js";
import {byId} from "./dom.js";

const partColours = {kernels: "green", transfers: "orange", initialisation: "purple",
                     allocation: "pink", api: "yellow", host: "blue", profiler: "grey"};

export function setUpAccount() {
  const columns = columnGroups.get("Time account");
  if (!columns) return false;
  const scaled = byId("account-scaled");
  scaled.addEventListener("change", regionBars(byId("account-bars"), {
    most: 16,
    ranked: rankedBy(region =>
      figure(region, "account_kernels_seconds") === null ? null : figure(region, "seconds")),
    parts: columns.map(({key, title}) =>
      ({title, colour: partColours[key.split("_")[1]], of: region => figure(region, key)})),
    caption: region =>
      [region.bottleneck, shown(region, "seconds")].filter(Boolean).join(" \u00b7 "),
    isScaled: () => scaled.checked}));
  return true;
}
