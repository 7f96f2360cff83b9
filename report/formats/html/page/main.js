// Sets up the views that have something to show, and selects the first region.
import {setUpAccount} from "./account.js";
import {setUpBalance} from "./balance.js";
import {regions, report} from "./data.js";
import {setUpDetails} from "./details.js";
import {byId, element} from "./dom.js";
import {setUpIcicle} from "./icicle.js";
import {setUpHeadline, setUpNotes, setUpTopRegions, setUpVerdicts} from "./overview.js";
import {setUpRoofline} from "./roofline.js";
import {onSelection, select} from "./selection.js";
import {setUpSource} from "./source.js";
import {setUpTree} from "./tree.js";

function setUpTheme() {
  const {dataset} = document.documentElement;
  const use = isDark => {
    dataset.theme = isDark ? "dark" : "light";
    byId("theme").textContent = isDark ? "Light" : "Dark";
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", () => use(system.matches));
  byId("theme").addEventListener("click", () => use(dataset.theme !== "dark"));
  use(system.matches);
}

/** The address keeps the selection, for a reload or a link. */
function setUpAddress() {
  const named = () => regions[(location.hash.match(/^#region=(\d+)$/) || [])[1]];
  select(named() || regions[report.verdicts.length ? report.verdicts[0].region : 0]);
  addEventListener("hashchange", () => select(named()));
  let timer;
  onSelection(region => {
    clearTimeout(timer); // Browsers limit how often the history may change.
    timer = setTimeout(() => history.replaceState(null, "", `#region=${region.index}`), 300);
  });
}

setUpTheme();
setUpHeadline();
const views = regions.length ? {
  verdicts: setUpVerdicts, top: setUpTopRegions, tree: setUpTree, icicle: setUpIcicle,
  roofline: setUpRoofline, balance: setUpBalance, account: setUpAccount, source: setUpSource} : {};
for (const [id, setUp] of Object.entries({...views, notes: setUpNotes})) {
  if (!setUp()) continue;
  byId(id).hidden = false;
  byId("contents").append(element("a", {href: `#${id}`}, byId(id).firstElementChild.textContent));
}
if (regions.length) {
  setUpDetails();
  setUpAddress();
}
