// The way back to a shelf's home page. No campaign's page may hold that link, so only the tab that
// has been there knows it. A browser that blocks storage is offered none.

import { one } from "./dom.js";

const NAME = "wreckage home";

export function rememberHome() {
  try {
    sessionStorage.setItem(NAME, location.pathname);
  } catch {}
}

export function offerHome() {
  try {
    const [link, href] = [one("#home"), sessionStorage.getItem(NAME)];
    if (link && href) Object.assign(link, { href, hidden: false });
  } catch {}
}
