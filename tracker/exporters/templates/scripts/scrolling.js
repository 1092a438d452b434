// Finds and restores the reader's place: an element's id, and its distance from the screen's top.

const GAP = 8; // pixels between the toolbar and what is scrolled to
const STILL_FRAMES = 4;
const sideBySide = matchMedia("(min-width: 56rem)"); // as in layout.css

const topOf = (element) => element.getBoundingClientRect().top;
const isShown = (element) => Boolean(element) && !element.closest("[hidden]");

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const screenTop = toolbar.getBoundingClientRect().bottom + 2 * GAP;
  return bottom > screenTop && top < topOf(byId("slider-bar"));
}

/** The slider's entry if it is on screen, or else the first entry, table or column that is. */
function readersPlace() {
  const onScreen = (selector) => [...document.querySelectorAll(selector)].filter(isOnScreen);
  const listed = onScreen(".entries").flatMap((list) => [...list.children].filter(isOnScreen));
  const current = listed.find((entry) => entry.matches(".current"));
  const element = current ?? listed[0] ?? onScreen(".table")[0] ?? byId("columns");
  return { id: element.id, top: topOf(element) };
}

let pendingFrame;

// The reader's own scrolling ends ours.
for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  addEventListener(type, () => cancelAnimationFrame(pendingFrame), { passive: true });
}

/**
 * Scroll until an element is `top` pixels from the top of the screen, by default under the toolbar.
 * A long log is laid out as it comes near, which moves the element, so repeat until it stays still.
 */
function scrollToElement(element, top = toolbar.offsetHeight + GAP, stillFrames = 0) {
  cancelAnimationFrame(pendingFrame);
  const before = scrollY;
  const distance = topOf(element) - top;
  if (Math.abs(distance) > 1) scrollBy(0, distance);
  const still = Math.abs(scrollY - before) > 1 ? 0 : stillFrames + 1;
  if (still < STILL_FRAMES) {
    pendingFrame = requestAnimationFrame(() => scrollToElement(element, top, still));
  }
}

/** Scroll back to a place. Returns false if it is filtered out. */
function returnTo(place) {
  const element = place && byId(place.id);
  if (isShown(element)) scrollToElement(element, place.top);
  return isShown(element);
}

/** Open the <details> that a link's target is in, or the ruling on it. */
function openDetails(target) {
  (target.closest("details") ?? target.querySelector(":scope > .ruling"))?.setAttribute("open", "");
}

/** A ruling is read from its top, whichever of its entries a link names. */
function scrollToTarget(target) {
  if (target.closest(".ruling")) scrollToElement(target.closest(".entry"));
  else if (!sideBySide.matches || !target.closest("#objects")) scrollToElement(target);
  else if (target.matches(".card")) scrollCardsTo(target);
}

/** Scroll to the first results: on a phone the log, or a chosen object's card above it. */
function scrollToResults(filters) {
  const start = byId(filters.object || sideBySide.matches ? "columns" : "log");
  if (!sideBySide.matches || topOf(start) < toolbar.offsetHeight) scrollToElement(start);
}

/** Bring the slider's entry and its card into view. A phone has room for only one: the card. */
function scrollToCurrent() {
  const entry = document.querySelector(".entry.current:not([hidden])");
  const card = document.querySelector(".card.current:not([hidden])");
  const element = sideBySide.matches ? entry : card;
  if (element) scrollToElement(element, innerHeight / 3);
  if (card && sideBySide.matches) scrollCardsTo(card);
}

/** Beside the log, the cards scroll in a column of their own. */
function scrollCardsTo(card) {
  const column = byId("objects");
  column.scrollTop = card.offsetTop - (column.clientHeight - card.offsetHeight) / 2;
}
