// Keeps the page up to date. After each `change` event it fetches its own address again.
//
// It sends the document two events: `fresh-page`, whose detail is the copy that is about to be
// shown, for other modules to arrange as they have the page; and then `updated`.

import { on, one } from "./dom.js";
import { update } from "./morph.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 15000;

let events, retry;
let isFetching = false;
let isBehind = false;

/** The header that has a request refused if a restore has taken away what the page shows. */
export function basedOn() {
  const { stamp } = one("#page").dataset;
  return stamp ? { "Based-On": stamp } : {};
}

export function follow() {
  // A hidden page lets go of its stream, since a browser allows only six to one server.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lose);
  // The browser's error page would not reconnect, and would lose what is typed.
  on("click", "a[href]", (_, event) => one("#connection p").hidden || event.preventDefault());
  connect();
}

function connect() {
  clearTimeout(retry);
  events?.close();
  if (document.hidden) return;
  events = new EventSource("api/events");
  events.addEventListener("change", refresh);
  events.addEventListener("error", lose);
}

function lose() {
  events?.close();
  clearTimeout(retry);
  retry = setTimeout(connect, RETRY_MS);
  one("#connection p").hidden = false;
}

/** Calls that come during a fetch are answered together, by one more. */
export async function refresh() {
  isBehind = true;
  if (isFetching) return;
  isFetching = true;
  try {
    while (isBehind) {
      isBehind = false;
      const response = await fetch(location.href, { headers: basedOn(), signal: AbortSignal.timeout(PATIENCE_MS) });
      const text = await response.text();
      const fresh = new DOMParser().parseFromString(text, "text/html");
      if (one("#page", fresh)) show(fresh);
      else if (response.status === 400 && JSON.parse(text).code === "stale") startOver();
      else return lose();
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

function show(fresh) {
  if (one("script", fresh).getAttribute("src") !== one("script").getAttribute("src")) {
    return location.reload(); // Wreckage was upgraded
  }
  document.dispatchEvent(new CustomEvent("fresh-page", { detail: fresh }));
  update(one("#page"), one("#page", fresh));
  document.title = fresh.title;
  document.body.dataset.live = "";
  one("#connection p").hidden = true;
  document.dispatchEvent(new Event("updated"));
}
