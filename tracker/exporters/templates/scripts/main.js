// Connects the controls to the view, which address.js describes.

const PLAY_PACE = 1200; // milliseconds
const PAUSE = 150;

let view = DEFAULT_VIEW;
let scrollTimer;

/** The stop of the entry that a view links to, if any. */
function linkedStop({ target }) {
  const entry = target && byId(target).closest(".entry");
  return entry ? stops.find((stop) => stop.id === entry.id) : undefined;
}

/** Where the slider stands: as the view says, or else at the end of its session or of the story. */
function positionOf(view) {
  const session = byId(`session-${view.session}`);
  const stop =
    stops.find(({ key }) => key === view.at) ??
    linkedStop(view) ??
    (session && stops.findLast(({ id }) => id && session.contains(byId(id))));
  return stop ? stops.indexOf(stop) : lastPosition;
}

/** Show a view. If its filters would hide its target, they are dropped. */
function show(wanted) {
  view = wanted;
  applyFilters(view);
  if (view.target && !isShown(byId(view.target))) {
    view = { ...view, ...NO_FILTERS };
    applyFilters(view);
  }
  showStop(positionOf(view));
}

/** Change parts of the view, as a step that Back undoes. Returns the reader's place before it. */
function change(parts, gesture = null) {
  clearTimeout(scrollTimer);
  const place = gesture === "slider" && lastGesture === "slider" ? null : readersPlace();
  show({ ...view, target: "", at: view.at || (linkedStop(view)?.key ?? ""), ...parts });
  addToHistory(view, place, gesture);
  rememberSoon();
  return place;
}

let rememberTimer;

function rememberSoon() {
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(() => updateHistory(view, readersPlace()), PAUSE);
}

// The address: on loading, on Back and Forward, and when it is edited

function showAddress() {
  setPlaying(false);
  clearTimeout(scrollTimer);
  lastGesture = null;
  show({ ...DEFAULT_VIEW, ...parseAddress(location.hash) });
  if (view.target) openDetails(byId(view.target));
  if (returnTo(history.state)) return;
  if (view.target) scrollToTarget(byId(view.target));
  else if (view.at) scrollToCurrent();
  else if (isFiltered(view)) scrollToResults(view);
}

history.scrollRestoration = "manual";
addEventListener("popstate", showAddress);
addEventListener("scroll", rememberSoon);

// Links

function followLink(link) {
  const { target: id, ...filters } = parseAddress(link.hash);
  if (!id) return setFilters({ ...NO_FILTERS, session: view.session, ...filters });
  const target = byId(id);
  change(target.closest(".entry") ? { target: id, at: "" } : { target: id });
  if (link.parentNode === target) return; // an entry's own number moves only the slider
  openDetails(target);
  if (!target.matches("a, [tabindex]")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  scrollToTarget(target);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  setPlaying(false);
  followLink(link);
});

// Filters

let placeBeforeFiltering = null;
let foundNothing = false;

/** Filter, and go to the first results. If that only brings entries back, keep the reader's place. */
function setFilters(filters, gesture = null) {
  const wasFiltered = isFiltered(view);
  const shownBefore = allEntries().filter((entry) => !entry.hidden);
  const newSession = filters.session && filters.session !== view.session;
  const place = change(newSession ? { ...filters, at: "" } : filters, gesture);
  const narrowed = shownBefore.some((entry) => entry.hidden);
  if (!wasFiltered) placeBeforeFiltering = place;
  if (narrowed || !wasFiltered) foundNothing = !byId("no-entries").hidden;
  if (narrowed || !returnTo(foundNothing ? placeBeforeFiltering : place)) scrollToResults(view);
}

function showMenus(shown) {
  byId("show-menus").setAttribute("aria-expanded", shown);
}

byId("search").addEventListener("input", ({ target }) => {
  setFilters({ search: target.value }, target.value ? "typing" : null);
});
byId("menus").addEventListener("change", ({ target }) => {
  showMenus(false);
  setFilters({ [target.name]: target.value });
});
byId("show-menus").addEventListener("click", ({ target }) => {
  showMenus(target.getAttribute("aria-expanded") === "false");
});
for (const chip of toolbar.querySelectorAll(".chip")) {
  chip.addEventListener("click", () => setFilters({ [chip.dataset.clears]: "" }));
}
byId("clear").addEventListener("click", () => setFilters(NO_FILTERS));
byId("print").addEventListener("click", () => print());
toolbar.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!sideBySide.matches) byId("search").blur(); // puts a phone's keyboard away
});

// Printing begins with the entries, and shows each ruling in full.

/** A ruling that the filters hide goes under its first mention. */
function copyHiddenRulings() {
  const copies = new Map();
  for (const link of document.querySelectorAll(".entry:not([hidden]) > .sentence a")) {
    const ruling = byId(link.hash.slice(1)).closest(".entry[hidden]")?.querySelector(".ruling");
    if (ruling && !copies.has(ruling)) copies.set(ruling, link.closest(".entry").appendChild(ruling.cloneNode(true)));
  }
  addEventListener("afterprint", () => copies.forEach((copy) => copy.remove()), { once: true });
}

addEventListener("beforeprint", () => {
  copyHiddenRulings();
  byId("columns").append(byId("objects"));
  addEventListener("afterprint", () => byId("columns").prepend(byId("objects")), { once: true });
  const closed = document.querySelectorAll(".ruling:not([open])");
  const setOpen = (open) => closed.forEach((ruling) => ruling.toggleAttribute("open", open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});

// The slider

let playTimer = null;

/** The page scrolls only when the slider pauses, so that the cards hold still during a drag. */
function moveSlider(position) {
  if (position === null) return;
  change({ at: stops[position].key }, "slider");
  scrollTimer = setTimeout(scrollToCurrent, PAUSE);
}

function moveSliderByHand(position) {
  setPlaying(false);
  moveSlider(position);
}

function setPlaying(playing) {
  clearInterval(playTimer);
  playTimer = playing ? setInterval(playNext, PLAY_PACE) : null;
  byId("play").setAttribute("aria-pressed", playing);
}

function playNext() {
  moveSlider(neighbour(1));
  if (neighbour(1) === null) setPlaying(false);
}

slider.addEventListener("input", () => moveSliderByHand(slider.valueAsNumber));
byId("previous").addEventListener("click", () => moveSliderByHand(neighbour(-1)));
byId("next").addEventListener("click", () => moveSliderByHand(neighbour(1)));
byId("play").addEventListener("click", () => {
  if (!playTimer && neighbour(1) === null) moveSlider(0);
  setPlaying(!playTimer);
});
byId("objects").addEventListener("click", ({ target, clientX }) => {
  const chart = target.closest(".chart")?.getBoundingClientRect();
  if (!chart) return;
  const share = Math.min(Math.max((clientX - chart.left) / chart.width, 0), 1);
  moveSliderByHand(Math.round(share * lastPosition));
});

// Starting

toolbar.hidden = byId("slider-bar").hidden = false;
new ResizeObserver(() => {
  byId("objects").style.setProperty("--toolbar-height", `${toolbar.offsetHeight}px`);
}).observe(toolbar);
showAddress();
addEventListener("load", showAddress); // by then the browser has made its own jump to "#entry-41"
