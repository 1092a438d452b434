// Makes the page equal to a fresh copy by changing as little as it can. What the reader has done
// stays: the focus, the scroll position, what is typed or ticked, and which <details> are open.

import { all } from "./dom.js";

export function update(page, fresh) {
  const focused = document.activeElement;
  const landmarks = scrollY > 0 ? onScreen(page) : [];
  morph(page, fresh, new Map(all("[id]", page).map(each => [idOf(each), each])));
  if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
  const kept = landmarks.find(({ element, parent }) => element.isConnected && element.parentNode === parent);
  const moved = kept ? kept.element.getBoundingClientRect().top - kept.top : 0;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
}

/** The cards, entries and rows that the reader can see, with where they are. */
function onScreen(page) {
  return all("main :is(li, tr)[id]:not(#side *)", page)
    .map(element => ({ element, parent: element.parentNode, top: element.getBoundingClientRect().top }))
    .filter(({ top }) => top > 0 && top < innerHeight);
}

function morph(node, fresh, byId) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  } else if (!isKept(node) && !node.isEqualNode(fresh)) {
    copyAttributes(node, fresh);
    morphChildren(node, fresh, byId);
  }
}

function copyAttributes(element, fresh) {
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (["open", "style", "aria-busy"].includes(name) || value === element.getAttribute(name)) continue;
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

const isKept = node => node.hasAttribute?.("data-keep");

/** Not `node.id`, which on a form would be its field of that name. */
const idOf = node => node.getAttribute?.("id");
