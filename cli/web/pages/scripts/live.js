// Keeps the page up to date. After each `change` event it fetches its own address again.
//
// It sends the document two events: `fresh-page`, whose detail is the copy that is about to be
// shown, for other modules to arrange as they have the page; and then `updated`.

import { on, one, timeout } from "./dom.js";
import { update } from "./morph.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 12000;
const OUT_OF_REACH = "The server is out of reach, so this page may be behind. Trying again…";
export const NO_LINK = "This link no longer works. Ask the GM for a new one.";

let events, timer, version;
let isFetching = false;
let isBehind = false;
let shownAddress = location.search;

/** While it is set, nothing is held back. It lasts until the page is past this `stamp`. */
let release = null;

/** The header that has a request refused if a restore has taken away what the page shows. */
export function basedOn() {
  const { stamp } = one("#page").dataset;
  return stamp ? { "Based-On": stamp } : {};
}

export function follow() {
  // A hidden page lets go of its stream, since a browser allows only six to one server.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => lose());
  // The browser's error page would not reconnect, and would lose what is typed.
  on("click", "a[href]", (_, event) => one("#connection p").hidden || event.preventDefault());
  on("click", "#show-new", () => showAll());
  connect();
}

function later(job, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(job, milliseconds);
}

/** A stream that has died looks like a quiet one. So it is opened afresh, which the server answers. */
function connect() {
  clearTimeout(timer);
  events?.close();
  if (document.hidden) return;
  later(lose, PATIENCE_MS);
  events = new EventSource("api/events");
  events.addEventListener("change", ({ data }) => {
    later(connect, PATIENCE_MS);
    if (data !== version) refresh();
    version = data;
  });
  events.addEventListener("error", () => {
    retry();
    refresh(); // only a fetch can tell why
  });
}

function retry() {
  events?.close();
  version = null;
  later(connect, RETRY_MS);
}

function lose(message = OUT_OF_REACH) {
  retry();
  const shown = one("#connection p");
  if (shown.textContent !== message) shown.textContent = message;
  shown.hidden = false;
}

/** Show what is held back, and if a `stamp` is given, whatever is written next after it. */
export function showAll(stamp) {
  release = { stamp };
  refresh();
}

/** Calls that come during a fetch are answered together, by one more. */
export async function refresh() {
  isBehind = true;
  if (isFetching) return;
  isFetching = true;
  try {
    while (isBehind) {
      isBehind = false;
      const address = location.search;
      const response = await fetch(location.href, { headers: basedOn(), signal: timeout(PATIENCE_MS) });
      const text = await response.text();
      const fresh = new DOMParser().parseFromString(text, "text/html");
      if (one("#page", fresh)) show(fresh, address);
      else if (response.status === 400 && JSON.parse(text).code === "stale") startOver();
      else return lose(response.status === 404 ? NO_LINK : OUT_OF_REACH);
    }
  } catch {
    lose();
  } finally {
    isFetching = false;
  }
}

/** After a restore, an id may mean another object. So nothing stays: no address, form or selection. */
function startOver() {
  history.replaceState(null, "", "./");
  one("#dialog").close();
  one("#main").replaceChildren();
  one("#outcome div").textContent = "The campaign has been restored from a backup. This is how it stands now.";
  delete one("#page").dataset.stamp;
  isBehind = true;
}

function show(fresh, address) {
  if (one("script", fresh).getAttribute("src") !== one("script").getAttribute("src")) {
    return location.reload(); // Wreckage was upgraded
  }
  document.dispatchEvent(new CustomEvent("fresh-page", { detail: fresh }));
  const [mark, page] = [one("#show-new"), one("#page")];
  const isAsked = release && !release.stamp && !mark.hidden;
  const { added, waiting } = update(page, one("#page", fresh), !release && address === shownAddress);
  if (isAsked) added[0]?.scrollIntoView({ block: "nearest" });
  if (release?.stamp !== page.dataset.stamp) release = null;
  shownAddress = address;
  mark.textContent = waiting;
  mark.hidden = !waiting;
  document.title = fresh.title;
  document.body.dataset.live = "";
  one("#connection p").hidden = true;
  document.dispatchEvent(new Event("updated"));
}
