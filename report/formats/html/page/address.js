// The address, as in #region=7&view=source&line=2:40. It always holds the selection, so that a
// reload, a copied link and the Back button keep it.
import {placeOf, regions, report} from "./data.js";
import {byId, element, fitted} from "./dom.js";
import {onSelection, select, selected} from "./selection.js";

let showLine = () => {};

/** `show` takes the index of a source, and a line. */
export function onLine(show) {
  showLine = show;
}

function addressOf({region = selected, view, place}) {
  const parts = [region && `region=${region.index}`, view && `view=${view}`,
                 place && `line=${place.source}:${place.line}`];
  return `#${parts.filter(Boolean).join("&")}`;
}

function targetOf(hash) {
  const given = new URLSearchParams(hash.slice(1));
  const [, source, line] = /^(\d+):(\d+)$/.exec(given.get("line")) || [];
  const view = [...document.querySelectorAll("section:not([hidden])")]
    .find(({id}) => id === given.get("view") || given.has(id));
  return {region: regions[parseInt(given.get("region"), 10)], view: view && view.id,
          place: report.sources[source] && {source: Number(source), line: Number(line)}};
}

export function linkTo(target, label) {
  return element("a", {href: addressOf(target)}, label);
}

/** To the line of a site, a finding or a sample. It selects `region`, if there is one. */
export function sourceLink(place, region = selected, label = placeOf(place)) {
  if (place.source === null) return null;
  return fitted("a", label, {href: addressOf({region, view: "source", place})});
}

let current = {};
let recentWrites = 0;
let lateWrite;

/** Browsers refuse more than 100 changes of the history in 30 s, which a held key would make. */
function writeAddress() {
  const write = () => history.replaceState(null, "", addressOf(current));
  clearTimeout(lateWrite);
  if (recentWrites >= 50) return void (lateWrite = setTimeout(write, 700));
  ++recentWrites;
  setTimeout(() => --recentWrites, 30000);
  write();
}

function follow({region = selected, view, place}) {
  select(region);
  if (place) showLine(place.source, place.line);
  if (view) {
    byId(view).scrollIntoView();
    const keyed = byId(view).querySelector("[tabindex]");
    if (keyed) keyed.focus({preventScroll: true});
  }
  current = {view, place};
  if (view) writeAddress();
}

export function setUpAddress(first) {
  const wanted = targetOf(location.hash);
  onSelection(() => {
    current = {};
    writeAddress();
    for (const link of byId("contents").children)
      link.href = addressOf({view: targetOf(link.hash).view});
  });
  follow({...wanted, region: wanted.region || first});
  addEventListener("hashchange", () => follow(targetOf(location.hash)));
  // The browser would do nothing for a link to the address that it already shows.
  document.addEventListener("click", event => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const target = targetOf(link.hash);
    history.pushState(null, "", addressOf(target));
    follow(target);
  });
}
