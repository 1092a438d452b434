// The GM's selection of cards, and the odds of the attack that is being typed.

import { all, create, latestOnly, on, one } from "./dom.js";

const TYPING_PAUSE_MS = 120;

const getOdds = latestOnly(response => response.text());
let pause;

const ticked = () => all(".card input:checked");
const target = () => one("#attack [name=object]");

function fullName(box) {
  const { holder, ship, room } = box.closest(".group").dataset;
  const owner = holder ?? ship ?? room;
  return (owner ? `${owner}'s ` : "") + box.parentNode.textContent;
}

function showSelection() {
  if (!one(".board #dock")) return;
  const links = ticked().map(box => create("a", { href: `object?id=${box.value}`, textContent: fullName(box) }));
  const names = create("span");
  names.append(...links.flatMap(link => [", ", link]).slice(1));
  if (!names.isEqualNode(one("#selected").firstChild)) one("#selected").replaceChildren(names);
  target().value = ticked().map(box => `id:${box.value}`).join(",");
  one("#dock").hidden = !links.length;
}

function select(boxes, checked) {
  for (const box of boxes) box.checked = checked;
  one("#outcome div").replaceChildren();
  one("#attack .feedback").replaceChildren();
  showSelection();
  showOdds();
}

async function showOdds() {
  const form = one("#attack");
  if (!form) return;
  const filled = new URLSearchParams(new FormData(form));
  const canAsk = filled.get("damage").trim() && /^id:\d+$/.test(filled.get("object"));
  const odds = await getOdds(canAsk ? `odds?${filled}` : null);
  if (!canAsk || odds !== null) one("#odds").innerHTML = odds ?? "";
}

/** Say what is filled in under "Who and how", which may be folded away. */
function showChoices() {
  const filled = all("#attack-details :is(input, select)").filter(each => (each.type === "checkbox" ? each.checked : each.value));
  const words = filled.map(each => [each.labels[0]?.textContent, each.type !== "checkbox" && each.value].filter(Boolean).join(" "));
  one("#attack-choices").textContent = words.length ? `: ${words.join(", ")}` : "";
}

on("click", ".card input", (box, event) => {
  select([box], box.checked);
  // With a mouse there is a keyboard, and no keyboard on the screen to cover the cards.
  if (box.checked && event.pointerType === "mouse") one("#attack-damage").focus({ preventScroll: true });
  if (box.checked) box.scrollIntoView({ block: "nearest" });
});
on("keydown", ".card input", (box, event) => {
  if (event.key !== "Enter") return;
  select([box], true);
  one("#attack-damage").focus();
});
on("click", ".select-all", button => {
  const boxes = all(".card:not([hidden], [data-status=destroyed]) input", button.closest(".group"));
  select(boxes, !boxes.every(box => box.checked));
});
on("click", "#select-none", cancel);
on("keydown", ".board", (_, event) => {
  if (event.key === "Escape" && one("#dock") && !one(":popover-open")) cancel();
});
on("input", "#attack", () => {
  showChoices();
  clearTimeout(pause);
  pause = setTimeout(showOdds, TYPING_PAUSE_MS);
});

on("reset", "#attack", () => one("#attack-choices").replaceChildren());

function cancel() {
  one("#attack").reset();
  deselect();
}

/** Select nothing. The focus goes back to a card, since the dock is about to be hidden. */
function deselect() {
  const boxes = ticked();
  if (one("#dock").contains(document.activeElement)) boxes[0]?.focus({ preventScroll: true });
  for (const box of boxes) box.checked = false;
  showSelection();
  showOdds();
}

// The selection goes once it is acted on, so that the next tap cannot add to it by mistake.
document.addEventListener("written", ({ detail: filled }) => {
  if (one("#dock") && filled.get("object") === target().value) deselect();
});
document.addEventListener("fresh-page", ({ detail: fresh }) => {
  if (one(".board #dock", fresh) && one("#dock")) one("#dock", fresh).hidden = one("#dock").hidden;
});
document.addEventListener("updated", () => {
  showSelection();
  showOdds();
});
showSelection();
