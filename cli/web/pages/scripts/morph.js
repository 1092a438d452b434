// Makes the page equal to a fresh copy by changing as little as it can. What the reader has done
// stays: the focus, the scroll position, what is typed or ticked, and which <details> are open.
//
// What is on the screen stays where it is. So a feed whose items would move keeps those that it has,
// and only their contents change. One that is no longer there leaves a gap.

import { all } from "./dom.js";

const ITEM = ":is(li, tr)[id]";

let pointed;
let held = new Set();

for (const type of ["pointerdown", "pointermove"]) addEventListener(type, ({ target }) => (pointed = target));

/** Gives the items that the feeds have `added`, and the words for what is `waiting`, if anything is. */
export function update(page, fresh, mayHold = false) {
  const focused = document.activeElement;
  const [byId, freshById] = [page, fresh].map(root => new Map(all("[id]", root).map(each => [idOf(each), each])));
  const spots = new Set(all(ITEM, page).map(spot));
  const newIn = feed => all(ITEM, feed).filter(item => !spots.has(spot(item))).map(idOf);
  const added = all("[data-feed]", fresh).flatMap(newIn);
  const landmarks = mayHold || scrollY > 0 ? onScreen(page) : [];

  held = new Set(all("[data-feed]", page).filter(feed => mayHold && wouldMove(feed, freshById.get(feed.id))));
  const waiting = [...held].flatMap(feed => newIn(freshById.get(feed.id)));
  const mayBeMore = [...held].some(feed => !all(ITEM, feed).some(item => freshById.has(item.id)));
  morph(page, fresh, byId);
  for (const feed of held) updateInPlace(feed, freshById, byId, waiting.length > 0);

  if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
  const kept = landmarks.find(({ element, parent }) => element.isConnected && element.parentNode === parent);
  const moved = kept ? kept.element.getBoundingClientRect().top - kept.top : 0;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
  return {
    added: added.map(id => document.getElementById(id)),
    waiting: waiting.length ? `${waiting.length}${mayBeMore ? "+" : ""} new` : held.size ? "Show changes" : "",
  };
}

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** The parts that the reader can see, with where they are. The one under their finger is first. */
function onScreen(page) {
  const parts = all(`main :is(${ITEM}, #sheet):not(#side *)`, page).filter(isOnScreen);
  return [...parts.filter(each => each.contains(pointed)), ...parts].map(element => {
    return { element, parent: element.parentNode, top: element.getBoundingClientRect().top };
  });
}

/** Whether a feed's items differ from its fresh copy's, anywhere up to the last on the screen. */
function wouldMove(feed, fresh) {
  const [items, wanted] = [all(ITEM, feed), fresh && all(ITEM, fresh)];
  const seen = items.slice(0, items.findLastIndex(isOnScreen) + 1);
  return fresh && seen.some((item, index) => spot(item) !== spot(wanted[index]));
}

/** What the fresh copy lacks is gone, unless it was pushed to the next page. So is a card that has a new owner. */
function updateInPlace(feed, freshById, byId, hasNew) {
  const stays = part => (part.matches(".card") ? spot(part) === spot(freshById.get(part.id)) : freshById.has(part.id));
  const parts = all(`${ITEM}, .group-title, #purses`, feed);
  const end = hasNew && feed.dataset.feed === "paged" ? parts.findLastIndex(stays) + 1 : parts.length;
  for (const part of parts.slice(0, end)) {
    if (stays(part)) morph(part, freshById.get(part.id), byId);
    else part.classList.add("gone");
  }
}

function morph(node, fresh, byId) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  } else if (!isKept(node) && !held.has(node) && !node.isEqualNode(fresh)) {
    copyAttributes(node, fresh);
    morphChildren(node, fresh, byId);
  }
}

function copyAttributes(element, fresh) {
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (["open", "style", "aria-busy", "inputmode"].includes(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** A child is matched by its id, wherever it was, or else with the next one of its kind. */
function morphChildren(parent, fresh, byId) {
  const kind = node => `${node.nodeName} ${node.classList?.[0]}`;
  const unnamed = [...parent.childNodes].filter(each => !idOf(each));
  const pairs = [...fresh.childNodes].map(wanted => {
    const index = idOf(wanted) ? -1 : unnamed.findIndex(each => kind(each) === kind(wanted));
    const found = index < 0 ? byId.get(idOf(wanted)) : unnamed.splice(index, 1)[0];
    return [found?.nodeName === wanted.nodeName ? found : document.importNode(wanted, isKept(wanted)), wanted];
  });
  const staying = new Set(pairs.map(([node]) => node));
  for (const each of [...parent.childNodes]) if (!staying.has(each)) each.remove();
  let next = parent.firstChild;
  for (const [node, wanted] of pairs) {
    // Text that is in the way is moved later. Moving an element would close its menu or keyboard.
    if (node.parentNode === parent && node.tagName) while (!next.tagName) next = next.nextSibling;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    morph(node, wanted, byId);
  }
}

/** Which item it is, and in which list. */
const spot = item => item && `${idOf(item.parentNode.closest("[id]"))} ${item.id}`;

const isKept = node => node.hasAttribute?.("data-keep");

/** Not `node.id`, which on a form would be its field of that name. */
const idOf = node => node.getAttribute?.("id");
