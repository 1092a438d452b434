// Draws the objects' cards from states that Python worked out. Nothing here knows a game's rules.

const DAMAGE_BAR_WIDTH = 240;

const create = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/** Put a `Card` into the markup of tracker/html/templates/card.html. */
function drawCard(element, card) {
  const [status, name, summary, quantity, owners, fill, holes, secrets, notes, classes, shown, marks] = card;
  const put = (selector, ...parts) => element.querySelector(selector).replaceChildren(...parts);
  element.dataset.status = status;
  element.className = `card${classes}${element.matches(".current") ? " current" : ""}`;
  put(".name", name, ...(quantity ? [" ", create("small", quantity)] : []));
  put(".owner", ...owners.flatMap((owner) => [", ", holderLink(owner)]).slice(1));
  put(".status", status);
  put(".summary", summary);
  put(".shown", shown);
  element.querySelector(".marks").setAttribute("d", marks);
  put(
    ".whereabouts",
    ...secrets.flatMap(([mark, words]) => [create("mark", mark), ` ${words} `]),
    ...notes.flatMap((note) => [create("span", note), " "]),
  );
  for (const bar of element.querySelectorAll(".fill, .hatched")) {
    bar.setAttribute("width", DAMAGE_BAR_WIDTH * fill);
  }
  element.querySelectorAll(".hole").forEach((hole, index) => {
    const [state, scale] = holes[index] ?? ["none", 0];
    hole.dataset.hole = state;
    hole.setAttribute("transform", `scale(${scale})`);
  });
}

function holderLink(name) {
  const [holder] = data.holders.find(([, number]) => number === holderNumbers.get(name));
  const href = `#${new URLSearchParams({ holder })}`;
  return Object.assign(create("a", holder), { className: "filter-link", href });
}
