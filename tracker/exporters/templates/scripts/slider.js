// Shows one of the slider's stops: the cards as they were then, its entry and its caption.
// A position is an index in `stops`. A stop need not have an entry, nor an entry a stop.

const slider = byId("slider");
const stops = [
  { key: "start", label: "The beginning" },
  ...data.stops.map(([number, after]) => ({
    key: String(number),
    label: after ? `#${number}, put after #${after}` : `#${number}`,
    id: `entry-${number}`,
  })),
  { key: "end", label: data.end }, // more may have happened unseen
];
const entryAt = (position) => stops[position]?.id && byId(stops[position].id);
const lastPosition = stops.length - 1;
const cardHistories = cards.map((element) => {
  const [positions, states] = data.cards[element.dataset.object];
  return { element, positions, states, drawn: null, cursor: element.querySelector(".cursor") };
});

function showStop(position) {
  const { label } = stops[position];
  const entry = entryAt(position);
  const percent = `${(100 * position) / Math.max(lastPosition, 1)}%`;
  for (const card of cardHistories) {
    const state = card.states[card.positions.findLastIndex((from) => from <= position)];
    if (state !== card.drawn) drawCard(card.element, state);
    card.drawn = state;
    card.cursor.setAttribute("x1", percent);
    card.cursor.setAttribute("x2", percent);
  }
  for (const ship of document.querySelectorAll("[data-ship]")) {
    const changes = Object.entries(data.ships[ship.dataset.ship] ?? { 0: "unseen" });
    [, ship.dataset.status] = changes.findLast(([from]) => from <= position);
    ship.firstChild.textContent = ship.dataset.status;
  }
  markCurrent(position);

  const caption = entry ? `${label} ${entry.querySelector(".sentence").textContent}` : label;
  byId("when").textContent = entry ? `after ${label}` : label;
  byId("when").classList.toggle("past", Boolean(entry));
  byId("caption").textContent = caption;
  byId("caption").href = `#${entry?.id ?? "objects"}`;
  slider.value = position;
  slider.setAttribute("aria-valuetext", caption);
  slider.style.setProperty("--percent", percent);
}

let marked = [];

/** Mark the stop's entry and cards. Its list and session are marked so that what follows greys. */
function markCurrent(position) {
  const entry = entryAt(position);
  const itsCards = entry ? objectIds(entry).map((id) => byId(`object-${id}`)) : [];
  const inLog = entry ? [entry, entry.parentNode, entry.closest(".session")] : [];
  const current = new Set([...inLog, ...itsCards.filter(Boolean)]);
  for (const element of marked) element.classList.toggle("current", current.has(element));
  for (const element of current) element.classList.add("current");
  marked = current;
  byId("log").classList.toggle("at-start", position === 0);
}

/** The nearest position in a direction (1 or -1) whose entry is not filtered out, if any. */
function neighbour(direction) {
  let position = slider.valueAsNumber + direction;
  while (entryAt(position)?.hidden) position += direction;
  return stops[position] ? position : null;
}
