// The command line's completions and history.

import { create, latestOnly, on, one } from "./dom.js";

const MOST_COMPLETIONS = 40;

const getCompletions = latestOnly(response => response.json());
const history = [];
let stepsBack = 0;

const input = () => one("#command-line input");

async function complete() {
  const found = await getCompletions(`completions?${new URLSearchParams({ line: input().value })}`);
  const buttons = found?.slice(0, MOST_COMPLETIONS).map(({ text, description, line }) =>
    create("button", { type: "button", textContent: text, title: description, value: line }),
  );
  if (buttons) one("#completions")?.replaceChildren(...buttons);
  return found ?? [];
}

function setLine(line) {
  input().value = line;
  input().focus();
  complete();
}

on("input", "#command-line", complete);
on("focusin", "#command-line input", complete);
on("click", "#completions button", button => setLine(button.value));

// After a space Tab moves on as usual, to the completions' buttons.
on("keydown", "#command-line input", async (field, event) => {
  if (event.key === "Tab" && !event.shiftKey && /\S$/.test(field.value)) {
    event.preventDefault();
    const found = await complete();
    if (!field.isConnected) return;
    if (found.length === 1) setLine(found[0].line);
    else (one("#completions button") ?? one("#command-line .primary")).focus();
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    const wanted = stepsBack + (event.key === "ArrowUp" ? 1 : -1);
    if (wanted < 0 || wanted > history.length) return;
    event.preventDefault();
    stepsBack = wanted;
    setLine(stepsBack ? history.at(-stepsBack) : "");
  }
});

on("keydown", ".gm", (_, event) => {
  if (event.key !== "/" || event.target.matches("dialog *, select, input:not([type=checkbox])")) return;
  event.preventDefault();
  one("#open-command-line").click();
});

document.addEventListener("written", ({ detail: filled }) => {
  if (!filled.has("line") || !input()) return;
  history.push(filled.get("line"));
  stepsBack = 0;
  complete();
});
