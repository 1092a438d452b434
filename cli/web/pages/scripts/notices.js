// Tells the GM of proposals and disputes, and a seat its news, until they are dismissed.

import { all, latestOnly, on, one, recall, remember } from "./dom.js";
import { update } from "./morph.js";

const MOST_DISMISSED = 200;

const box = one("#notices");
const getNotices = latestOnly(response => response.text());
const lastEntry = () => Number(one("#page").dataset.entries);

/** There is nothing to tell up to the entry `since`. The server may repeat what was `dismissed`. */
const told = recall(box?.dataset.reader) ?? { since: lastEntry(), dismissed: [] };

async function showNotices() {
  const last = lastEntry();
  if (last < told.since) Object.assign(told, { since: last, dismissed: [] }); // as after a restore
  const html = await getNotices(`notices?since=${told.since}`);
  if (html === null) return;
  const fresh = one("ul", new DOMParser().parseFromString(html, "text/html"));
  for (const item of all("li", fresh)) if (told.dismissed.includes(item.id)) item.remove();
  if (!fresh.children.length) told.since = last;
  // A seat's last result may be what the news has changed.
  if (all("li", fresh).some(item => !document.getElementById(item.id))) one(".seat #outcome div")?.replaceChildren();
  update(one("ul", box), fresh);
  remember(box.dataset.reader, told);
}

on("click", "#notices > .close", () => {
  told.dismissed = [...told.dismissed, ...all("li", box).map(item => item.id)].slice(-MOST_DISMISSED);
  remember(box.dataset.reader, told); // now, since they may leave the page at once
  one("ul", box).replaceChildren();
  showNotices();
});
if (box) document.addEventListener("updated", showNotices);
