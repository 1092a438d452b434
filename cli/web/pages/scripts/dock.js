// The selection of cards, what can be done to it, and the odds of the attack that is being typed.

import { all, create, latestOnly, mayDiscard, on, one } from "./dom.js";

const TYPING_PAUSE_MS = 120;

const getOdds = latestOnly(response => response.text());
let pause;

/** The card's button, such as Block, for which the attack form is standing in. */
let shortcut = null;

const ticked = () => all(".card input:checked");
const selected = () => (one("#dock").dataset.target || ticked().map(box => box.value).join(" ")).match(/\d+/g) ?? [];

/** The selected objects that a form or a button would not be refused on. It passes over the others. */
export function targets(control) {
  const refusing = control.dataset.notFor.split(" ");
  return selected().filter(id => !refusing.includes(id)).map(id => `id:${id}`);
}

function fullName(box) {
  const { holder, ship, room } = box.closest(".group").dataset;
  const owner = holder ?? ship ?? room;
  return (owner ? `${owner}'s ` : "") + box.parentNode.textContent;
}

/** Offer only what the selection would take. */
function arrange(page) {
  const form = one("#attack", page);
  if (!form || !one("#dock")) return;
  for (const control of all("[data-not-for]", page)) control.hidden = !targets(control).length;
  const filledIn = shortcut?.dataset.without.split(" ") ?? [];
  for (const field of all(".field", form)) field.hidden = filledIn.includes(one("[name]", field).name);
  const count = targets(form).length;
  form.setAttribute("action", `forms/${shortcut?.dataset.hits ?? "attack"}`);
  one(".primary", form).textContent = (shortcut?.textContent ?? "Attack") + (count > 1 ? ` ${count}` : "");
  one("#dock", page).hidden = !selected().length;
}

/** What was typed goes with the last target, so that it never waits unseen for another. */
function showSelection() {
  const form = one("#attack");
  if (!form) return;
  for (const box of all(".gone input")) box.checked = false;
  arrange(document);
  const attacked = targets(form);
  if (!attacked.length) form.reset();
  one("[name=object]", form).value = attacked.join(",");
  showOdds();
  if (one("#dock").dataset.target) return;
  const names = create("span");
  for (const box of ticked()) {
    if (names.firstChild) names.append(", ");
    names.append(create("a", { href: `object?id=${box.value}`, textContent: fullName(box) }));
    if (attacked.length && !attacked.includes(`id:${box.value}`)) names.append(" (passed over)");
  }
  if (!names.isEqualNode(one("#selected").firstChild)) one("#selected").replaceChildren(names);
}

function select(boxes, checked) {
  for (const box of boxes) box.checked = checked;
  shortcut = null;
  one("#outcome div").replaceChildren();
  one("#attack .feedback").replaceChildren();
  showSelection();
}

async function showOdds() {
  const [form, shown] = [one("#attack"), one("#odds")];
  if (!form) return; // an update took the dock away during the pause
  const filled = new URLSearchParams(new FormData(form));
  const canAsk = !shortcut && filled.get("damage").trim() && /^id:\d+$/.test(filled.get("object"));
  const odds = await getOdds(canAsk ? `odds?${filled}` : null);
  if (!canAsk || odds !== null) shown.innerHTML = odds ?? "";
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
// It uses the form that is at hand, since iOS opens its keyboard only in direct answer to a tap.
on("click", "[data-hits]", button => {
  deselect();
  select(all("input", button.closest(".card, #sheet")), true);
  shortcut = button.cloneNode(true);
  showSelection();
  one("#attack-damage").focus();
  ticked()[0]?.scrollIntoView({ block: "nearest" });
});
on("click", ".select-all", button => {
  const boxes = all(".card:not([hidden], .gone, [data-status=destroyed]) input", button.closest(".group"));
  select(boxes, !boxes.every(box => box.checked));
});
on("click", "#select-none", deselect);
on("keydown", "main", (_, event) => {
  if (event.key !== "Escape" || !one("#dock") || !mayDiscard(one("#attack"))) return;
  one("#attack").reset();
  deselect();
});
on("input", "#attack", () => {
  showChoices();
  clearTimeout(pause);
  pause = setTimeout(showOdds, TYPING_PAUSE_MS);
});

on("reset", "#attack", () => one("#attack-choices").replaceChildren());

/** Select nothing. The focus goes back to a card, since the dock is about to be hidden. */
function deselect() {
  const boxes = ticked();
  if (one("#dock").contains(document.activeElement)) boxes[0]?.focus({ preventScroll: true });
  for (const box of boxes) box.checked = false;
  shortcut = null;
  one("#other-commands").open = false;
  showSelection();
}

// The selection goes once it is acted on, so that the next tap cannot add to it by mistake.
document.addEventListener("written", ({ detail: filled }) => {
  if (one("#dock") && filled.has("object")) deselect();
});
document.addEventListener("fresh-page", ({ detail: fresh }) => arrange(fresh));
document.addEventListener("updated", showSelection);

// On a phone, the notices stand on the dock.
const heights = new ResizeObserver(() => one("#foot").style.setProperty("--dock-height", `${one("#dock")?.offsetHeight ?? 0}px`));
document.addEventListener("updated", () => one("#dock") && heights.observe(one("#dock")));
showSelection();
