// Hides what the filters leave out, and shows the filters in the toolbar.
// Filters are four strings, such as {session: "2", object: "5", holder: "Kara", search: ""}.

const NO_FILTERS = { session: "", object: "", holder: "", search: "" };
const FILTER_NAMES = Object.keys(NO_FILTERS);

const toolbar = byId("toolbar");
const cards = [...document.querySelectorAll(".card")];

let appliedFilters = NO_FILTERS;

/** The log's entries, and those that are "also mentioned", where a cancelled one has its ruling. */
function allEntries() {
  buildAllLists();
  return [...document.querySelectorAll(".entry")];
}

const isFiltered = (filters) => FILTER_NAMES.some((name) => filters[name].trim());
const sessionOf = (entry) => entry.dataset.session ?? entry.closest(".session").id.replace("session-", "");
const objectIds = (entry) => entry.dataset.objects.split(" ");

/** Whether an entry is about the holder, or a card's object was ever theirs. */
function hasHolder(element, holder) {
  return element.dataset.holders.split(" ").includes(String(holderNumbers.get(holder)));
}

function matchingEntries(entries, { session, object, holder }, patterns) {
  return entries.filter(
    (entry) =>
      (!session || sessionOf(entry) === session) &&
      (!object || objectIds(entry).includes(object)) &&
      (!holder || hasHolder(entry, holder)) &&
      matchesSearch(entry, patterns),
  );
}

/** The chosen object's card, or else the cards of the objects that the shown entries are about. */
function matchingCards(filters, shownEntries) {
  if (!isFiltered(filters)) return cards;
  if (filters.object) return [byId(`object-${filters.object}`)];
  const ids = new Set(shownEntries.flatMap(objectIds));
  return cards.filter(
    (card) => ids.has(card.dataset.object) && (!filters.holder || hasHolder(card, filters.holder)),
  );
}

function applyFilters(filters) {
  if (FILTER_NAMES.every((name) => filters[name] === appliedFilters[name])) return;
  appliedFilters = filters;
  const patterns = searchPatterns(filters.search);
  const entries = allEntries();
  const shownEntries = matchingEntries(entries, filters, patterns);
  const shownCards = matchingCards(filters, shownEntries);
  const shown = new Set(shownCards);
  for (const entry of shownEntries) {
    shown.add(entry).add(entry.parentNode).add(entry.closest("section"));
  }
  for (const element of document.querySelectorAll(".session, .table, .entries, .entry, .card")) {
    element.toggleAttribute("hidden", isFiltered(filters) && !shown.has(element));
  }
  // An entry such as a rest lists many objects' changes. Leave only the chosen object's.
  for (const change of document.querySelectorAll(".facts [data-object]")) {
    change.hidden = Boolean(filters.object) && change.dataset.object !== filters.object;
  }
  openMatchingDetails(shownEntries, patterns);
  byId("tables").hidden = !document.querySelector(".table:not([hidden])");
  byId("objects").classList.toggle("empty", isFiltered(filters) && shownCards.length === 0);
  byId("no-entries").hidden = shownEntries.length > 0;
  document.body.classList.toggle("long", shownEntries.length > data.longLog);
  const counts = [shownEntries, entries].map((list) => list.length.toLocaleString("en"));
  byId("count").textContent = `${counts.join(" of ")} entries`;
  drawToolbar(filters);
}

function drawToolbar(filters) {
  for (const name of FILTER_NAMES) {
    const field = toolbar.elements[name];
    if (field.value !== filters[name]) field.value = filters[name];
    const label = field.selectedOptions?.[0].text ?? `Search: ${field.value}`;
    const chip = toolbar.querySelector(`[data-clears="${name}"]`);
    chip.hidden = !filters[name].trim();
    chip.firstElementChild.textContent = label;
    chip.setAttribute("aria-label", `Clear ${label}`);
  }
  byId("active-filters").hidden = !isFiltered(filters);
}

/** Whether a filter can take a value. An address may name an object that this page lacks. */
function isKnownValue(name, value) {
  const { options } = toolbar.elements[name];
  return !options || [...options].some((option) => option.value === value);
}
