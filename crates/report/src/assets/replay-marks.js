// Adds to a replay its terrain and regions, and the marks of falls, deaths, explosions and shutdowns.

/**
 * What the field has just drawn. Places are in metres, and each region is its x, y and radius.
 * @typedef {{ pixels: (place: { x: number, y: number }) => number[], regions: number[][], step: number }} Drawn
 */

const SVG = "http://www.w3.org/2000/svg", GRAVITY = ["shutdown", "fall", "explosion", "death"];
const BADGE_PX = 17, SPARE_PX = 12;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function one(selector, type) {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

const [field, log] = [one("#field", SVGSVGElement), one("#log", HTMLElement)];
const [slider, jump] = [one("#slider", HTMLInputElement), one("#jump", HTMLSelectElement)];
const terrain = one("#terrain", HTMLTemplateElement).content.querySelector("g");
/** In the order of the options to jump to. */
const lines = [...log.querySelectorAll("p")].filter((line) => line.dataset.mark);

/** @param {HTMLElement} line */
const stepOf = (line) => Number(line.parentElement?.id.replace("step-", ""));
/** @param {HTMLElement} line */
const gravityOf = (line) => GRAVITY.indexOf(line.dataset.mark ?? "");
const showSlidersStep = () => slider.dispatchEvent(new Event("input"));

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {Drawn} drawn */
function decorate({ pixels, regions, step }) {
  const [x, y] = pixels({ x: 0, y: 0 }), scale = pixels({ x: 1, y: 0 })[0] - x;
  const layer = shape("g", { transform: `translate(${x} ${y}) scale(${scale} ${-scale})` });
  layer.append(terrain ?? "", ...regions.map(([cx, cy, r]) => shape("circle", { class: "region", cx, cy, r })));
  field.querySelector(".ground")?.after(layer);

  for (const line of lines.filter((line) => stepOf(line) === step)) {
    const marker = field.querySelector(`[data-unit="${line.dataset.unit}"]`), kind = `mark-${line.dataset.mark}`;
    if (!marker || marker.querySelector(`.${kind}`)) continue;
    const badge = shape("text", { class: `badge ${kind}`, x: BADGE_PX * marker.querySelectorAll(".badge").length, y: -BADGE_PX });
    badge.textContent = line.dataset.symbol ?? "";
    marker.append(badge);
    marker.classList.add("marked");
  }
}

/**
 * Scrolls the log alone, and no further than it must.
 * @param {HTMLElement} line
 */
function bringIntoView(line) {
  const [frame, box] = [log.getBoundingClientRect(), line.getBoundingClientRect()];
  log.scrollTop += Math.min(box.top - frame.top - SPARE_PX, Math.max(0, box.bottom - frame.bottom + SPARE_PX));
}

/** @param {string} number */
function jumpTo(number) {
  const line = number ? lines[Number(number)] : undefined;
  if (!line) return;
  slider.valueAsNumber = stepOf(line);
  showSlidersStep();
  bringIntoView(line);
}

field.addEventListener("drawn", (event) => decorate(/** @type {CustomEvent<Drawn>} */ (event).detail));
log.addEventListener("shown", (event) => {
  const own = lines.filter((line) => line.parentElement === event.target);
  // The gravest comes last, so that it is in view where they cannot all be.
  own.reverse().sort((a, b) => gravityOf(a) - gravityOf(b)).forEach(bringIntoView);
});
jump.addEventListener("change", () => {
  jumpTo(jump.value);
  jump.value = "";
});
// The arrow keys belong to the list while it has the focus.
jump.addEventListener("keydown", (event) => event.stopPropagation());
for (const button of one("#marks", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", () => jumpTo(button.value));
}
// Going back in the browser restores the slider, and tells nobody.
addEventListener("pageshow", () => setTimeout(showSlidersStep));
showSlidersStep();
