// Opens forms in the dialog, and sends them. A form is never rendered again, so nothing typed is lost.
//
// The server answers 200 with what was written, 202 with a preview, and otherwise with a refusal.
// After a 200 the document gets the event `written`, whose detail has the form's values.

import { me } from "./board.js";
import { targets } from "./dock.js";
import { all, create, latestOnly, mayDiscard, on, one, recall, remember, timeout } from "./dom.js";
import { basedOn, NO_LINK, showAll } from "./live.js";

const PATIENCE_MS = 20000;
const SECOND_TAP = { ms: 1000, pixels: 24 };
const UNREACHABLE = "The server is out of reach. Try again when it is back.";
const UNANSWERED =
  "The server did not answer. When it is back, send this again unless the story has it.";

const dialog = one("#dialog");
const outcome = one("#outcome div");
const getNames = latestOnly(response => response.json());

/** For each form or button, what it last sent, and the key by which the server knows that if it comes again. */
const sent = new WeakMap();

/** What the page was based on when the dialog's form was asked for. */
let opened;

/** Where a button was last tapped, and when that wrote something. */
let lastTap = {};

const problem = text => create("p", { className: "refusal", textContent: text }).outerHTML;

const keyOf = field => `${document.body.dataset.seat} ${field.name}`;

/** The status and markup of an answer. One that is not a part of a page is a guard's. */
async function request(address, options, failure) {
  try {
    const signal = address === "command-line" ? null : timeout(PATIENCE_MS); // a question may be slow
    const response = await fetch(address, { ...options, signal });
    if (response.status === 404) return { html: problem(NO_LINK) };
    const text = await response.text();
    const type = response.headers.get("Content-Type") ?? "";
    if (type.startsWith("text/html")) return { status: response.status, html: text };
    const { error, hint } = type.includes("json") ? JSON.parse(text) : { error: text };
    return { html: problem(hint ? `${error} Hint: ${hint}` : error) };
  } catch {
    return { html: problem(failure) };
  }
}

async function openForm(address) {
  const asked = basedOn();
  const { status, html } = await request(address, {}, UNREACHABLE);
  outcome.innerHTML = status === 200 ? "" : html;
  if (status !== 200) return;
  opened = asked;
  dialog.firstElementChild.innerHTML = html;
  const form = one("form", dialog);
  if (one(".players #form-by")) one("#form-by").value = me;
  for (const field of all(".seat [data-remembered]")) field.value = recall(keyOf(field)) ?? "";
  dialog.showModal();
  dialog.firstElementChild.scrollTop = 0;
  if (form.hasAttribute("data-submits-at-once")) send(form);
}

/** Open each <details> around an element. */
function unfold(element) {
  const details = element?.parentNode.closest("details");
  if (!details) return;
  details.open = true;
  unfold(details);
}

const controls = (form, name) => all(`[name="${name}"]:not([type=hidden])`, form);

/** Mark and show the field that a refusal is about. Its candidates stand for one whole value. */
function markRefused(form) {
  const fields = controls(form, one(".refusal", form)?.dataset.refused);
  for (const field of fields) field.setAttribute("aria-invalid", "true");
  unfold(fields[0]);
  if (fields.length !== 1 || fields[0].value.includes(",")) one(".candidates", form)?.remove();
}

const isBusy = sender => sender.hasAttribute("aria-busy");

/** Send the values of a form or a button. If they are written, the page shows it at once. */
async function post(sender, address, filled) {
  const [whole, { stamp }] = [`${address} ${filled}`, one("#page").dataset];
  if (sent.get(sender)?.whole !== whole) {
    sent.set(sender, { whole, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  }
  const headers = { "Idempotency-Key": sent.get(sender).key, ...(dialog.contains(sender) ? opened : basedOn()) };
  sender.setAttribute("aria-busy", "true");
  const answer = await request(address, { method: "POST", body: filled, headers }, UNANSWERED);
  sender.removeAttribute("aria-busy");
  if (answer.status === 200) {
    sent.delete(sender);
    lastTap.writtenAt = performance.now();
    if (!one("#slider")) showAll(stamp); // in the story, it could push the entry that was acted on off the page
  }
  return answer;
}

const announce = filled => document.dispatchEvent(new CustomEvent("written", { detail: filled }));

async function send(form, button) {
  if (isBusy(form)) return;
  if (!button?.closest(".preview")) one(".preview", form)?.remove();
  const pressed = () => (button?.name && button.isConnected ? [[button.name, button.value]] : []);
  const values = () => new URLSearchParams([...new FormData(form), ...pressed()]);
  const [filled, feedback] = [values(), one(".feedback", form)];
  const { status, html } = await post(form, form.getAttribute("action"), filled);
  const isUnchanged = `${values()}` === `${filled}`;
  if (status === 202 && !isUnchanged) return send(form);
  const staysOpen = status !== 200 || form.matches("#command-line");
  for (const field of all("[aria-invalid]", form)) field.removeAttribute("aria-invalid");
  feedback.innerHTML = staysOpen ? html : "";
  if (staysOpen) {
    markRefused(form);
    one(".preview", feedback)?.focus({ preventScroll: true });
    if (status !== 200) feedback.scrollIntoView({ block: "nearest" });
  } else {
    if (dialog.contains(form)) dialog.close();
    outcome.innerHTML = html;
  }
  if (status !== 200) return;
  for (const field of all("[data-remembered]", form)) if (field.value) remember(keyOf(field), field.value);
  if (isUnchanged) form.reset();
  announce(filled);
}

// A button that has written something may be gone by a second tap, which must not land on what is
// there now. Only the same one-tap command can be repeated.
addEventListener("click", event => {
  const sends = event.target.dataset?.sends;
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < SECOND_TAP.pixels;
  const isSoon = performance.now() - lastTap.writtenAt < SECOND_TAP.ms;
  if (isNear && isSoon && event.detail && !(sends && sends === lastTap.sends)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = event.detail && event.target.closest("button") ? { x: event.clientX, y: event.clientY, sends } : {};
  }
}, true);

on("click", "[data-sends]", async button => {
  if (isBusy(button)) return;
  const [address, query] = button.dataset.sends.split("?");
  const filled = new URLSearchParams(query);
  const { status, html } = await post(button, address, filled);
  if (status === 202) return openForm(button.dataset.otherwise);
  outcome.innerHTML = html;
  if (status === 200) announce(filled);
});
on("click", "[data-opens]", button => {
  const object = "notFor" in button.dataset && targets(button).join(",");
  openForm(button.dataset.opens + (object ? `?${new URLSearchParams({ object })}` : ""));
});
on("submit", "form", (form, event) => {
  event.preventDefault();
  send(form, event.submitter);
});
on("input", "form", form => one(".preview", form)?.remove());
on("input", "[aria-invalid]", field => field.removeAttribute("aria-invalid"));
on("click", "[data-fills]", ({ form, dataset, value }) => {
  const [field] = controls(form, dataset.fills);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  one(".feedback", form).replaceChildren();
  field.focus();
});
on("click", "form .feedback [data-field]", mention => {
  const [field] = controls(mention.closest("form"), mention.dataset.field);
  unfold(field);
  field?.focus();
});
on("click", "#dialog > .close", () => dialog.close());
on("keydown", "dialog", (_, event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  if (mayDiscard(dialog)) dialog.close();
});
dialog.addEventListener("cancel", event => mayDiscard(dialog) || event.preventDefault()); // Android's Back
on("click", ".dice", button => {
  const field = one("input", button.parentNode);
  field.blur(); // a phone chooses its keyboard when a field gets the focus
  field.inputMode = "text";
  field.focus();
});
on("focusout", "[name=damage]", field => one(".dice", field.parentNode) && (field.inputMode = "numeric"));
on("click", "#outcome .close", () => outcome.replaceChildren());

on("click", ".another", button => {
  const last = all("input", button.parentNode).at(-1);
  const input = Object.assign(last.cloneNode(), { value: "", required: false });
  input.removeAttribute("id");
  input.setAttribute("aria-label", one("label", button.parentNode).textContent);
  button.parentNode.dataset.keep = "";
  last.after(input);
  input.focus();
});

// The campaign's names are fetched when a field needs them, so they are never stale.
on("focusin", ":is(.gm, .seat) [data-suggestions]", async input => {
  const names = await getNames(input.dataset.suggestions);
  if (names) input.list?.replaceChildren(...names.map(({ text }) => create("option", { value: text })));
});
