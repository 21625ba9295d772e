"use strict";
// Names reach the page through textContent alone, so that none can become markup.
const byId = (id) => document.getElementById(id);
const duel = JSON.parse(byId("duel").textContent);
const [field, slider, log] = ["field", "slider", "log"].map(byId);
const last = duel.steps.length - 1;
const PLAY_MS = 900, GRID_METRES = 100, LEAST_VIEW_METRES = 160, MARGIN_PX = 30, APART_PX = 24;
let current = 0, timer = null;

// A step lists only the units that it changed.
duel.steps.forEach((step, index) => {
  step.units = Object.assign([...(duel.steps[index - 1]?.units ?? [])], step.changed);
});

function draw(parent, tag, attributes, text) {
  const element = document.createElementNS(field.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

// From metres to pixels. When zoomed, the view holds still for a round.
function camera() {
  const [right, top] = duel.corner;
  let points = [{ x: -right, y: -top }, { x: right, y: top }];
  if (byId("zoom").checked) {
    const inRound = (index) => duel.steps[index]?.round === duel.steps[current].round;
    const steps = duel.steps.filter((_, index) => inRound(index) || inRound(index + 1));
    const living = steps.flatMap((step) => step.units).filter((unit) => unit.alive);
    if (living.length) points = living;
  }
  const fit = (axis, pixels) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    return [(low + high) / 2, Math.max(pixels - 2 * MARGIN_PX, 1) / Math.max(high - low, LEAST_VIEW_METRES)];
  };
  const { width, height } = field.getBoundingClientRect();
  const [[x, across], [y, down]] = [fit("x", width), fit("y", height)];
  const scale = Math.min(across, down);
  return (point) => [width / 2 + (point.x - x) * scale, height / 2 - (point.y - y) * scale];
}

// Units in melee would hide each other, so their markers are eased apart.
function easeApart(places) {
  for (let pass = 0; pass < 8; pass++) {
    places.forEach((a, index) => {
      for (const b of places.slice(0, index)) {
        const [dx, dy] = [a[0] - b[0], a[1] - b[1]], overlap = (APART_PX - Math.hypot(dx, dy)) / 2;
        if (overlap <= 0) continue;
        const angle = Math.atan2(dy, dx);
        [Math.cos(angle), Math.sin(angle)].forEach((share, axis) => {
          a[axis] += share * overlap;
          b[axis] -= share * overlap;
        });
      }
    });
  }
  return places;
}

function drawField() {
  const step = duel.steps[current], pixels = camera(), [right, top] = duel.corner;
  const places = easeApart(step.units.map(pixels));
  const line = ([x1, y1], [x2, y2], kind) => draw(field, "line", { x1, y1, x2, y2, class: kind });
  const rule = (from, to) => line(pixels(from), pixels(to), "grid");
  field.replaceChildren();
  const [[x, y], [farX, farY]] = [pixels({ x: -right, y: top }), pixels({ x: right, y: -top })];
  draw(field, "rect", { x, y, width: farX - x, height: farY - y, class: "ground" });
  for (let x = GRID_METRES - right; x < right; x += GRID_METRES) rule({ x, y: -top }, { x, y: top });
  for (let y = GRID_METRES - top; y < top; y += GRID_METRES) rule({ x: -right, y }, { x: right, y });

  const [before, after] = [duel.steps[current - 1]?.units[step.active], step.units[step.active]];
  if (before && after) line(pixels(before), places[step.active], `trail ${after.colour}`);
  for (const [attacker, target] of step.attacks) line(places[attacker], places[target], "attack");

  const layer = ([index, unit]) => unit.alive + (index === step.active);
  for (const [index, unit] of [...step.units.entries()].sort((a, b) => layer(a) - layer(b))) {
    const kind = `${unit.colour} ${unit.alive ? "" : "dead"} ${index === step.active ? "active" : ""}`;
    const marker = draw(field, "g", { class: kind, transform: `translate(${places[index]})`, "data-unit": index });
    draw(marker, "title", {}, duel.units[index].name);
    if (unit.alive) draw(marker, "path", { class: "nose", d: "M6 -9L21 0L6 9Z", transform: `rotate(${-unit.facing})` });
    draw(marker, "circle", { class: "body", r: 10 });
    draw(marker, "text", { y: 4 }, index + 1);
  }
  field.dispatchEvent(new CustomEvent("drawn", { detail: { pixels, regions: step.regions, step: current } }));
}

function drawCard(card, index) {
  const step = duel.steps[current], unit = step.units[index], whole = duel.units[index];
  card.className = `card unit ${unit?.colour ?? "neutral"}`;
  card.classList.toggle("dead", !unit?.alive);
  card.classList.toggle("active", index === step.active);
  card.querySelector(".status").textContent = unit?.status ?? "not yet on the field";
  const now = unit ?? whole, sum = (values) => values.reduce((a, b) => a + b, 0);
  const gauges = {
    armour: [sum(now.armour), sum(whole.armour)],
    structure: [sum(now.structure), sum(whole.structure)],
    heat: [unit?.heat ?? 0, duel.most_heat],
    instability: unit?.instability ?? [0, 0],
  };
  for (const gauge of card.querySelectorAll(".gauge")) {
    const [value, full] = gauges[gauge.dataset.gauge];
    gauge.querySelector("output").textContent = `${Math.round(value)} / ${Math.round(full)}`;
    gauge.style.setProperty("--full", `${full ? (100 * value) / full : 0}%`);
  }
  for (const box of card.querySelectorAll(".doll rect")) {
    const { slot, name } = box.dataset, [armour, structure] = [now.armour[slot], now.structure[slot]];
    const isStripped = structure < whole.structure[slot];
    box.setAttribute("class", structure <= 0 ? "lost" : isStripped ? "stripped" : "");
    box.setAttribute("fill-opacity", armour / (whole.armour[slot] || 1));
    box.firstChild.textContent = `${name}: ${Math.round(armour)} armour, ${Math.round(structure)} structure`;
  }
}

function show(index) {
  current = Math.max(0, Math.min(last, index));
  slider.value = current;
  byId("position").textContent = `${duel.steps[current].name}, step ${current} of ${last}`;
  for (const id of ["previous", "previous-round"]) byId(id).disabled = current === 0;
  for (const id of ["next", "next-round"]) byId(id).disabled = current === last;
  drawField();
  document.querySelectorAll(".unit").forEach(drawCard);
  log.querySelector(".current")?.classList.remove("current");
  const entry = byId(`step-${current}`);
  entry.classList.add("current");
  log.scrollTop = entry.offsetTop - MARGIN_PX;
  entry.dispatchEvent(new Event("shown", { bubbles: true }));
}

function play(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(() => (current === last ? play(false) : show(current + 1)), PLAY_MS) : null;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  if (isPlaying && current === last) show(0);
}

function go(index) {
  play(false);
  show(index);
}

const roundOf = (index) => duel.steps[Math.max(index, 0)].round;
const moves = {
  previous: () => go(current - 1),
  next: () => go(current + 1),
  "previous-round": () => go(duel.steps.findIndex((step) => step.round === roundOf(current - 1))),
  "next-round": () => go(duel.steps.findLastIndex((step) => step.round === roundOf(current)) + 1),
  play: () => play(timer === null),
};
const keys = {
  ArrowLeft: moves.previous,
  ArrowRight: moves.next,
  ArrowUp: moves["previous-round"],
  ArrowDown: moves["next-round"],
  Home: () => go(0),
  End: () => go(last),
};
for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
slider.addEventListener("input", () => go(slider.valueAsNumber));
log.querySelectorAll(".step").forEach((entry, index) => {
  entry.addEventListener("click", () => getSelection().isCollapsed && go(index));
});
byId("zoom").addEventListener("change", drawField);
addEventListener("resize", drawField);
show(0);
