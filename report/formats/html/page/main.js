// Sets up the views that have something to show, and selects the first region.
import {setUpAccount} from "./account.js";
import {linkTo, setUpAddress} from "./address.js";
import {setUpBalance} from "./balance.js";
import {regions, report} from "./data.js";
import {setUpDetails} from "./details.js";
import {byId} from "./dom.js";
import {setUpIcicle} from "./icicle.js";
import {setUpHeadline, setUpNotes} from "./overview.js";
import {setUpPartners} from "./partners.js";
import {setUpRoofline} from "./roofline.js";
import {setUpSource} from "./source.js";
import {setUpHotSites, setUpSummary} from "./summary.js";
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

/** The header wraps, and links must not land under it. */
function watchHeader() {
  const header = document.querySelector("header");
  const note = () =>
    document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
  addEventListener("resize", note);
  note();
}

setUpTheme();
setUpHeadline();
const views = regions.length ? {
  summary: setUpSummary, hot: setUpHotSites, tree: setUpTree, icicle: setUpIcicle,
  roofline: setUpRoofline, balance: setUpBalance, partners: setUpPartners, account: setUpAccount,
  source: setUpSource} : {};
byId("details").hidden = !regions.length;
for (const [view, setUp] of Object.entries({...views, notes: setUpNotes})) {
  byId(view).hidden = false; // It may measure itself.
  if (setUp()) byId("contents").append(linkTo({view}, byId(view).firstElementChild.textContent));
  else byId(view).hidden = true;
}
watchHeader();
if (regions.length) setUpDetails();
setUpAddress(regions[report.hotspots.length ? report.hotspots[0].region : 0]);
