// Opens forms in the dialog, and sends them. A form is never rendered again, so nothing typed is lost.
//
// The server answers 200 with what was written, 202 with a preview, and otherwise with a refusal.
// After a 200 the document gets the event `written`, whose detail has the form's values.

import { me } from "./board.js";
import { all, create, latestOnly, on, one } from "./dom.js";
import { basedOn } from "./live.js";

const UNREACHABLE = "The server is out of reach. Try again when it is back.";
const UNANSWERED =
  "The server did not answer. When it is back, send this again unless the story has it.";

const dialog = one("#dialog");
const outcome = one("#outcome div");
const getNames = latestOnly(response => response.json());

/** For each form, what it last sent, and the key by which the server knows that if it comes again. */
const sent = new WeakMap();

/** What the page was based on when the dialog's form was asked for. */
let opened;

const problem = text => create("p", { className: "refusal", textContent: text }).outerHTML;

/** The status and markup of an answer. One that is not a part of a page is a guard's. */
async function request(address, options, failure) {
  try {
    const response = await fetch(address, options);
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

async function send(form, button) {
  if (form.ariaBusy === "true") return;
  if (!button?.closest(".preview")) one(".preview", form)?.remove();
  const values = () => new URLSearchParams(new FormData(form, button?.isConnected ? button : null));
  const [filled, feedback] = [values(), one(".feedback", form)];
  if (sent.get(form)?.body !== `${filled}`) {
    sent.set(form, { body: `${filled}`, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  }
  const headers = { "Idempotency-Key": sent.get(form).key, ...(dialog.contains(form) ? opened : basedOn()) };
  const options = { method: "POST", body: filled, headers };
  form.setAttribute("aria-busy", "true");
  const { status, html } = await request(form.getAttribute("action"), options, UNANSWERED);
  form.removeAttribute("aria-busy");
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
  sent.delete(form);
  if (isUnchanged) form.reset();
  document.dispatchEvent(new CustomEvent("written", { detail: filled }));
}

on("click", "[data-opens]", button => {
  const object = "onSelection" in button.dataset && one("#attack [name=object]").value;
  button.closest("[popover]")?.hidePopover();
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
on("focusin", ".gm [data-suggestions]", async input => {
  const names = await getNames(input.dataset.suggestions);
  if (names) input.list?.replaceChildren(...names.map(({ text }) => create("option", { value: text })));
});
