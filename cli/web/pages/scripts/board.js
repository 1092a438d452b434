// The board's search and "I am". They are the reader's own, so that one render serves every phone.

import { all, on, one, recall, remember } from "./dom.js";
import { showAll } from "./live.js";

const FLASH_MS = 2500;

/** The name that this player has chosen. */
export let me = recall("me") ?? "";

const fold = text => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

function search(page) {
  const words = fold(one("#search")?.value ?? "").split(/\s+/).filter(Boolean);
  for (const group of all(".group", page)) {
    const cards = all(".card", group);
    for (const card of cards) {
      const text = words.length && fold(`${one("h2", group).textContent} ${card.textContent}`);
      const isSelected = words.length && one(`#${card.id} :checked`);
      card.hidden = !isSelected && !words.every(word => text.includes(word));
    }
    group.hidden = cards.every(card => card.hidden);
  }
  one("#no-match", page).hidden = !words.length || all(".group", page).some(group => !group.hidden);
}

function putMineFirst(page) {
  const mine = one("#me", page) && all(".group", page).find(group => group.dataset.holder === me);
  if (!mine) return;
  mine.classList.add("mine");
  one(".group", page).before(mine);
}

function arrange(page) {
  if (!one("#groups", page)) return;
  putMineFirst(page);
  search(page);
}

function showMe() {
  const menu = one("#me");
  if (menu && menu.value !== me && all("option", menu).some(each => each.value === me)) menu.value = me;
}

/** Draw the eye to each card whose state is about to change. */
function flashChanges(fresh) {
  if (!one("#groups") || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const state of all(".card .state", fresh)) {
    const card = document.getElementById(state.closest(".card").id);
    if (card && one(".state", card).textContent === state.textContent) continue;
    card?.animate({ backgroundColor: "var(--highlight)", offset: 0.1 }, FLASH_MS);
  }
}

on("input", "#search", () => search(document));
on("change", "#me", menu => {
  me = menu.value;
  remember("me", me);
  showAll();
});
document.addEventListener("fresh-page", ({ detail: fresh }) => {
  arrange(fresh);
  flashChanges(fresh);
});
document.addEventListener("updated", showMe);
arrange(document);
showMe();
