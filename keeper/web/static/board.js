// Fits a board to its room, and asks keeper what follows each tap of a move that is part made.

import { arrange } from "./show.js";

const UNIT = 60; // a square or a hex, in the drawing's own measure
const SMALLEST = 38; // pixels to a square, under which a board is panned and not shrunk
const ROOMY = 48;
const LARGEST = 84;
const DOUBLE_TAP = 250; // in milliseconds
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let showsWhole = false;
let stepped = -Infinity;

class Board extends HTMLElement {
  connectedCallback() {
    this.watcher = new ResizeObserver(() => requestAnimationFrame(() => this.fitIfResized()));
    this.watcher.observe(this);
    this.fit();
  }

  disconnectedCallback() {
    this.watcher.disconnect();
  }

  get room() {
    const pan = this.querySelector(".pan");
    if (!pan) return [];
    const height = parseFloat(getComputedStyle(pan).maxHeight) || innerHeight;
    // While a move is part made the board does not grow, or its squares would move under the finger.
    const most = document.querySelector(".b-back") && this.fitted?.[1];
    return [pan.clientWidth, Math.min(height, most || Infinity)];
  }

  fitIfResized() {
    if (String(this.room) !== String(this.fitted)) this.fit();
  }

  fit() {
    const [svg, frame] = [this.querySelector(".pan > svg"), this.querySelector(".b-frame")];
    const above = frame && frame.getBoundingClientRect().top - this.getBoundingClientRect().top;
    this.parentElement?.style.setProperty("--above", `${Math.ceil(above) + 4}px`);
    this.fitted = this.room;
    if (!svg || !this.room[0]) return;
    const [box, [width, height]] = [svg.viewBox.baseVal, this.room];
    const scaleFor = (pixels) => (pixels / UNIT) * svg.dataset.zoom;
    const whole = Math.min(width / box.width, height / box.height, scaleFor(LARGEST));
    const fits = whole >= scaleFor(SMALLEST);
    const panned = width / box.width >= scaleFor(SMALLEST) ? width / box.width : Infinity;
    const scale = fits || showsWhole ? whole : Math.min(panned, scaleFor(ROOMY));
    svg.setAttribute("width", Math.floor(box.width * scale));
    svg.setAttribute("height", Math.floor(box.height * scale));
    Object.assign(this.querySelector(".b-zoom"), { hidden: fits, ariaPressed: showsWhole });
    if (!svg.dataset.focus) return;
    const [x, y] = svg.dataset.focus.split(" ");
    const pan = svg.parentElement;
    pan.scrollTo((x - box.x) * scale - width / 2, (y - box.y) * scale - pan.clientHeight / 2);
  }
}

function replace(selector, html) {
  const [old, template] = [document.querySelector(selector), document.createElement("template")];
  template.innerHTML = html;
  old.replaceChildren(...template.content.firstElementChild.childNodes);
}

async function step(path, byKeyboard) {
  const board = document.querySelector("keeper-board[data-for]");
  const asked = new URLSearchParams({ state: board.dataset.for, path });
  const response = await fetch(`/step?${asked}`);
  if (!response.ok) return; // the game has moved on, and the page is about to catch up
  const drawn = await response.json();
  if (!board.isConnected) return;
  const { scrollLeft, scrollTop } = board.querySelector(".pan") ?? {};
  replace("keeper-board[data-for]", drawn.picture);
  replace("keeper-steps", drawn.buttons);
  // A long list of moves hides a phone's board, which the next tap may need.
  if (board.querySelector(".target")) document.querySelector("#all-moves").ariaPressed = false;
  document.querySelector("#moves").scrollTop = 0;
  arrange();
  board.fit();
  board.querySelector(".pan")?.scrollTo(scrollLeft, scrollTop);
  const next = document.querySelector(byKeyboard ? ".target, .b-buttons button" : ".b-ask p");
  next?.focus({ preventScroll: !byKeyboard });
}

// Says why a tap on a box did nothing.
function miss(box) {
  const ask = document.querySelector(".b-ask p[data-amiss]");
  if (!box || !ask) return;
  document.querySelector(".missed")?.classList.remove("missed");
  box.classList.add("missed");
  ask.textContent = ask.dataset.amiss;
  ask.focus({ preventScroll: true });
}

// The nearest thing that can be tapped, in the direction of an arrow key.
function neighbor(from, [dx, dy]) {
  const middle = (each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x0, y0] = middle(from);
  const ranked = [...from.closest("keeper-board").querySelectorAll("[role=button]")].map((each) => {
    const [x, y] = middle(each);
    const [along, aside] = [(x - x0) * dx + (y - y0) * dy, Math.abs((x - x0) * dy - (y - y0) * dx)];
    return { each, cost: along > 4 ? along + 2 * aside : Infinity };
  });
  return ranked.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost)[0]?.each;
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-line], [data-step], .b-zoom");
  if (target?.matches(".b-zoom")) {
    showsWhole = !showsWhole;
    target.closest("keeper-board").fit();
  } else if (target?.matches("[data-step]") && !document.querySelector("keeper-steps[aria-busy]")) {
    const steps = document.querySelector("keeper-steps");
    steps.ariaBusy = true;
    stepped = performance.now();
    // If keeper is not answering, the page's own watch says so.
    step(target.dataset.step, !event.detail).catch(() => {}).finally(() => (steps.ariaBusy = null));
  } else if (!target) miss(event.target.closest(".b-box.slot"));
});

// The second half of a double tap must not play what the first half brought under the finger.
document.addEventListener(
  "click",
  (event) => {
    const isEcho = event.detail > 1 && performance.now() < stepped + DOUBLE_TAP;
    if (isEcho) event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    const back = key === "Escape" && !target.closest("dialog, form") && document.querySelector(".b-back");
    const isOnBoard = target.matches("keeper-board [role=button]");
    if (back) back.click();
    else if (isOnBoard && key in ARROWS) neighbor(target, ARROWS[key])?.focus();
    else if (isOnBoard && ["Enter", " "].includes(key)) {
      if (!event.repeat) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

addEventListener("resize", () => {
  for (const board of document.querySelectorAll("keeper-board")) board.fitIfResized();
});
customElements.define("keeper-board", Board);
