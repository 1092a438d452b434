// The pages that do not follow a campaign: the home page, the import and the backups.
//
// A form is sent with its file each time, so the server keeps nothing between a preview (202) and
// its confirmation (200). Both go into the form's `.review`, and a refusal into its `.feedback`.

import { all, create, on, one } from "./dom.js";
import { offerHome, rememberHome } from "./home.js";

const UNREACHABLE = "The server did not answer. Is Wreckage still running? If you have saved the file since, choose it again.";

/** For each form, what its preview was made from. A confirmation sends just that again. */
const previewed = new WeakMap();

on("submit", "form", async (form, event) => {
  event.preventDefault();
  if (form.getAttribute("aria-busy") || (form.dataset.asks && !confirm(form.dataset.asks))) return;
  const [review, feedback, button] = [one(".review", form), one(".feedback", form), event.submitter];
  const body = button?.name === "expect" ? previewed.get(form) : new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  form.setAttribute("aria-busy", "true");
  form.inert = true; // so that a preview is of what the form holds
  let shown = feedback;
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body });
    if (response.redirected) return location.assign(response.url);
    const text = await response.text();
    feedback.replaceChildren();
    if (response.status === 202) previewed.set(form, body);
    if (response.ok) shown = review ?? feedback;
    if (response.headers.get("Content-Type")?.startsWith("text/html")) shown.innerHTML = text;
    else refuse(feedback, response.status === 404 ? "That link or backup is gone. Load the page again." : JSON.parse(text).error);
    if (response.status === 200) await finish(form);
  } catch {
    refuse(feedback, UNREACHABLE);
  } finally {
    form.removeAttribute("aria-busy");
    form.inert = false;
  }
  const field = form.elements[one("[data-about]", feedback)?.dataset.about];
  field?.closest?.("details")?.setAttribute("open", "");
  shown.focus();
});

const refuse = (feedback, textContent) => feedback.replaceChildren(create("p", { className: "refusal", textContent }));

/** Empty a form that is done, and show the backups as they are now. */
async function finish(form) {
  form.reset();
  if (!one("[data-fresh]")) return;
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  for (const each of all("[data-fresh]")) each.replaceWith(fresh.getElementById(each.id));
}

// After a change there is nothing to confirm. Another file has other rows, so its review starts afresh.
on("input", "form", (form, { target }) => {
  if (target.matches("[data-view]")) return;
  const review = one(".review", form);
  if (target.dataset.name) target.name = target.dataset.name;
  if (target.matches("[data-source]")) review?.replaceChildren();
  one("[name=expect]", form)?.remove();
  if (!target.closest(".question")) return;
  for (const box of all("input", target.closest(".question"))) {
    if (box !== target && [box, target].some(each => each.matches("[type=radio], [value=none]"))) box.checked = false;
  }
});

if (one("#campaigns")) rememberHome();
else offerHome();
