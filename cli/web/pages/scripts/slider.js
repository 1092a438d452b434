// The story's slider. It sets `at` in the address, and the page follows. Its last stop is now.

import { on, one } from "./dom.js";
import { refresh } from "./live.js";

const PAUSE_MS = 100;

let pause;
let hasMoved = false;

/** The entry at each stop: all numbers in order, with the backdated ones where they were put. */
function stops(slider) {
  const backdated = JSON.parse(slider.dataset.backdated);
  const moved = new Set(backdated.map(([, number]) => number));
  const numbers = Array.from({ length: slider.max }, (_, index) => index + 1).filter(each => !moved.has(each));
  for (const [position, number] of backdated) numbers.splice(position, 0, number);
  return numbers;
}

function paint(slider) {
  slider.style.setProperty("--percent", `${(100 * slider.value) / slider.max}%`);
}

/** The address changes ten times a second at most, since Safari refuses more. */
function move(slider) {
  paint(slider);
  pause ??= setTimeout(() => {
    pause = undefined;
    hasMoved = true;
    const address = new URL(location);
    address.searchParams.delete("before");
    if (slider.value === slider.max) address.searchParams.delete("at");
    else address.searchParams.set("at", stops(slider)[slider.value]);
    history.replaceState(null, "", address);
    scrollTo(0, Math.min(scrollY, one("header").offsetHeight));
    refresh();
  }, PAUSE_MS);
}

/** As the story grows, the slider keeps to its entry, or at now to its end. */
function followStory() {
  const slider = one("#slider");
  if (!slider) return;
  const position = stops(slider).indexOf(Number(new URL(location).searchParams.get("at")));
  if (!pause) slider.value = position < 0 ? slider.max : position;
  paint(slider);
  if (hasMoved) one(".card.current")?.scrollIntoView({ block: "nearest" });
  hasMoved &&= slider.value !== slider.defaultValue;
}

on("input", "#slider", move);
on("click", "#previous, #next", button => {
  const [slider, to] = [one("#slider"), Number(button.dataset.to)];
  // After quick taps the page is behind the slider, and so is `to`.
  slider.value = button.id === "next" ? Math.max(to, +slider.value + 1) : Math.min(to, slider.value - 1);
  move(slider);
});
document.addEventListener("updated", followStory);
followStory();
