"use strict";
// Shows states that Python worked out. Nothing here knows a rule of any game.
(() => {
  const byId = (id) => document.getElementById(id);
  const [slider, survey, search, play] = ["slider", "survey", "search", "play"].map(byId);
  const entries = [...document.querySelectorAll(".leaf > li")];
  const sideBySide = matchMedia("(min-width: 56rem)");
  const PLATE = 240;
  const [PACE, SETTLE] = [1200, 150]; // milliseconds

  // The survey

  const states = JSON.parse(byId("states").textContent);
  const cards = [...survey.querySelectorAll("article")].map((element, index) => {
    const [stops, pictures] = states[index];
    return { element, stops, pictures, cursor: element.querySelector(".chart line") };
  });

  function pictureAt({ stops, pictures }, stop) {
    let [low, high] = [0, stops.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (stops[middle] <= stop) low = middle;
      else high = middle - 1;
    }
    return pictures[low];
  }

  function draw(element, [status, name, words, whose, fill, holes, where]) {
    element.dataset.status = status;
    const texts = { h3: name, ".stamp": status, ".words": words, ".whose": whose, ".where": where };
    for (const [part, text] of Object.entries(texts)) element.querySelector(part).textContent = text;
    for (const bar of element.querySelectorAll(".fill")) bar.setAttribute("width", PLATE * fill);
    element.querySelectorAll(".berth").forEach((berth, index) => {
      const [state, scale] = holes[index] ?? ["none", 0];
      berth.dataset.hole = state;
      berth.setAttribute("transform", `scale(${scale})`);
    });
  }

  // The slider

  let marked = [];

  // A class on the entry, its leaf and its session lets the style sheet fade all that follows.
  function mark(entry) {
    const touched = (entry?.dataset.objects.split(" ") ?? []).map((id) => byId(`object-${id}`));
    const place = entry ? [entry, entry.parentNode, entry.closest("section")] : [byId("log")];
    const wanted = [...place, ...touched.filter(Boolean)];
    for (const element of marked) element.classList.toggle("now", wanted.includes(element));
    for (const element of wanted) element.classList.add("now");
    marked = wanted;
  }

  function show(wanted) {
    slider.value = wanted;
    const stop = slider.valueAsNumber;
    const entry = entries[stop - 1];
    const across = `${(100 * stop) / Math.max(entries.length, 1)}%`;
    for (const card of cards) {
      const picture = pictureAt(card, stop);
      if (picture !== card.shown) draw(card.element, (card.shown = picture));
      card.cursor.setAttribute("x1", across);
      card.cursor.setAttribute("x2", across);
    }
    mark(entry);
    const number = entry?.firstElementChild.textContent;
    const caption = entry ? `${number} ${entry.querySelector(".said").textContent}` : "The beginning.";
    byId("when").textContent = entry ? `after ${number}` : "at the beginning";
    byId("caption").textContent = caption;
    slider.setAttribute("aria-valuetext", caption);
    slider.style.setProperty("--across", across);
    return entry;
  }

  function reveal(entry) {
    const card = survey.querySelector(".now");
    if (sideBySide.matches) {
      entry?.scrollIntoView({ block: "center" });
      if (card) survey.scrollTop = card.offsetTop - (survey.clientHeight - card.offsetHeight) / 2;
    } else {
      card?.scrollIntoView({ block: "nearest" });
    }
  }

  // The page scrolls only when the slider pauses, so the cards hold still during a drag.
  let pause;

  function steer(stop) {
    clearTimeout(pause);
    pause = setTimeout(reveal, SETTLE, show(stop));
  }

  let timer = null;

  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(advance, PACE) : null;
    play.setAttribute("aria-pressed", playing);
  }

  function advance() {
    steer(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === entries.length) setPlaying(false);
  }

  function takeOver(stop) {
    setPlaying(false);
    steer(stop);
  }

  slider.addEventListener("input", () => takeOver(slider.valueAsNumber));
  byId("back").addEventListener("click", () => takeOver(slider.valueAsNumber - 1));
  byId("forward").addEventListener("click", () => takeOver(slider.valueAsNumber + 1));
  play.addEventListener("click", () => {
    if (!timer && slider.valueAsNumber === entries.length) steer(0);
    setPlaying(!timer);
  });
  survey.addEventListener("click", ({ target, clientX }) => {
    const chart = target.closest(".chart")?.getBoundingClientRect();
    if (chart) takeOver(Math.round(((clientX - chart.left) / chart.width) * entries.length));
  });

  // An entry's number is a link to the survey as it stood then.
  function follow(hash) {
    const index = entries.indexOf(byId(hash.slice(1)));
    if (index >= 0) show(index + 1);
  }

  addEventListener("hashchange", () => follow(location.hash));
  byId("log").addEventListener("click", ({ target }) => follow(target.closest("a")?.hash ?? ""));

  // Search, which minds neither case nor accents

  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  let texts;

  function find() {
    texts ??= entries.map(({ children: [link, told] }) =>
      plain(`${link.textContent} ${told.textContent}`),
    );
    const words = plain(search.value).split(/\s+/).filter(Boolean);
    const kept = new Set(entries.filter((_, n) => words.every((word) => texts[n].includes(word))));
    const count = kept.size;
    for (const entry of [...kept]) kept.add(entry.parentNode).add(entry.parentNode.parentNode);
    for (const element of document.querySelectorAll("#log section, .leaf, .leaf > li")) {
      element.toggleAttribute("hidden", !kept.has(element));
    }
    byId("found").textContent = words.length ? `${count} of ${entries.length}` : "";
  }

  search.addEventListener("input", find);

  byId("helm").hidden = byId("finder").hidden = false;
  show(entries.length);
  follow(location.hash);
})();
