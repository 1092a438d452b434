export const one = (selector, within = document) => within.querySelector(selector);

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Handle an event on any element that matches, now or after an update. */
export function on(type, selector, handle) {
  document.addEventListener(type, event => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Make a function that GETs an address. It gives null if it fails, or if it is called again first. */
export function latestOnly(read) {
  let controller;
  return async address => {
    controller?.abort();
    controller = new AbortController();
    try {
      const response = address && (await fetch(address, { signal: controller.signal }));
      return response?.ok ? await read(response) : null;
    } catch {
      return null;
    }
  };
}

/** `AbortSignal.timeout`, which Safari 15 lacks. */
export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** A browser that blocks storage remembers nothing. */
export function remember(name, value) {
  try {
    localStorage.setItem(`wreckage ${name}`, JSON.stringify(value));
  } catch {}
}

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`wreckage ${name}`));
  } catch {
    return null;
  }
}

/** Whether a form is as it began, or else the reader agrees to lose what is in it. */
export function mayDiscard(form) {
  const fields = all("select, input:not([type=hidden])", form);
  const isFilled = fields.some(each => (each.type === "checkbox" ? each.checked : each.value !== (each.defaultValue ?? "")));
  return !isFilled || confirm("Throw away what you have filled in?");
}
