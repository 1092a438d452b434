// Builds the later lists of a very long log. They arrive inside <noscript>, which a browser that
// runs scripts keeps as text, so the page works long before all of its elements exist.

const SLICE = 12; // milliseconds of building before the reader gets a turn

/** The markup of each list that is not built yet, by its placeholder. */
const deferredLists = new Map(
  [...document.querySelectorAll(".deferred")].map((each) => [each, each.textContent]),
);

function buildList(placeholder) {
  if (deferredLists.has(placeholder)) placeholder.outerHTML = deferredLists.get(placeholder);
  deferredLists.delete(placeholder);
}

function buildAllLists() {
  for (const placeholder of deferredLists.keys()) buildList(placeholder);
}

/** An element by its id. An entry's list is built if need be. */
function byId(id) {
  if (id.startsWith("entry-") && !document.getElementById(id)) {
    const found = [...deferredLists].find(([, markup]) => markup.includes(` id="${id}"`));
    if (found) buildList(found[0]);
  }
  return document.getElementById(id);
}

/** The browser's own search, and a screen reader, need every list in the end. */
function buildInBackground() {
  const end = performance.now() + SLICE;
  for (const placeholder of deferredLists.keys()) {
    if (performance.now() > end) return setTimeout(buildInBackground);
    buildList(placeholder);
  }
}

const nearScreen = new IntersectionObserver(
  (changes) => changes.forEach((each) => each.isIntersecting && buildList(each.target)),
  { rootMargin: "100%" },
);
for (const placeholder of deferredLists.keys()) nearScreen.observe(placeholder);
addEventListener("load", () => setTimeout(buildInBackground));
addEventListener("beforeprint", buildAllLists);
