// A module's own map under fog. A finger rubs it clear, two move it, and a tap sets a pin.

import { isSettling, sendLine, tell } from "./link.js";
import { $, $$ } from "./show.js";

const WHOLE = 1000; // keeper counts places in thousandths of the picture
const FINGER = 22; // the radius of a rub, in pixels
const SLOP = 8; // a finger that moves less than this has tapped
const MOST_POINTS = 300;
const ZOOMS = [0.9, 24]; // against the size at which the whole picture fits

// The element is drawn anew with each move, so what the player has set up is kept here.
const images = new Map();
const views = new Map();
const unsent = [];
let tool = "rub";

function imageOf(key) {
  if (!images.has(key)) {
    const image = Object.assign(new Image(), { src: `/picture/${key}` });
    images.set(key, image.decode().then(() => image));
  }
  return images.get(key);
}

async function sendStrokes(verb) {
  while (unsent.length) {
    while (isSettling()) await new Promise((resolve) => setTimeout(resolve, 30));
    const [radius, covers, points] = unsent[0];
    const places = points.map((each, at) => (at % 2 ? `,${each}` : ` ${each}`)).join("");
    const answer = await sendLine(`${verb}${places}${covers ? " cover" : ""} radius=${radius}`);
    unsent.shift();
    if (!answer.ok) tell(answer);
    $("keeper-fog")?.draw();
  }
}

class Fog extends HTMLElement {
  fingers = new Map();

  async connectedCallback() {
    this.canvas = $("canvas", this);
    this.strokes = JSON.parse(this.dataset.strokes);
    this.addEventListener("click", (event) => this.press(event.target.closest("button")));
    $("form", this).addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.pin(event.submitter.value || event.target.elements.key.value);
    });
    this.choose(tool);
    this.image = await imageOf(this.dataset.picture).catch(() => null);
    $(".f-trouble", this).hidden = Boolean(this.image);
    if (!this.image || !this.isConnected) return;
    this.view = views.get(this.dataset.picture) ?? { x: 0.5, y: 0.5, zoom: 1, turns: 0 };
    views.set(this.dataset.picture, this.view);
    this.follow();
    this.canvas.onpointerdown = (event) => this.touch(event);
    this.canvas.onpointermove = (event) => this.slide(event);
    this.canvas.onpointerup = this.canvas.onpointercancel = (event) => this.lift(event);
    this.canvas.onkeydown = (event) => this.type(event);
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), this.under(event));
    };
    this.watcher = new ResizeObserver(() => this.draw());
    this.watcher.observe(this.canvas);
  }

  disconnectedCallback() {
    this.watcher?.disconnect();
  }

  // Brings the party's pin to the middle when the party has moved.
  follow() {
    const pin = $(".f-pin.here", this);
    if (pin && this.view.followed !== pin.dataset.line && !this.view.hasJustPinned) {
      Object.assign(this.view, { x: pin.dataset.x / WHOLE, y: pin.dataset.y / WHOLE });
      this.view.zoom = Math.max(this.view.zoom, 3);
    }
    Object.assign(this.view, { followed: pin?.dataset.line, hasJustPinned: false });
  }

  // From the picture's pixels to the screen's.
  get matrix() {
    const [{ clientWidth, clientHeight }, { width, height }] = [this.canvas, this.image];
    const [across, down] = this.view.turns % 2 ? [height, width] : [width, height];
    return new DOMMatrix()
      .translate(clientWidth / 2, clientHeight / 2)
      .rotate(90 * this.view.turns)
      .scale(this.view.zoom * Math.min(clientWidth / across, clientHeight / down))
      .translate(-this.view.x * width, -this.view.y * height);
  }

  under({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  // Gives a point of the screen as shares of the picture's width and height.
  shares(point) {
    const { x, y } = this.matrix.inverse().transformPoint(point);
    return { x: x / this.image.width, y: y / this.image.height };
  }

  place(point) {
    const { x, y } = this.shares(point);
    return [x, y].map((share) => Math.round(Math.min(1, Math.max(0, share)) * WHOLE));
  }

  draw() {
    const { canvas, image } = this;
    if (!this.view || !canvas.clientWidth || !canvas.clientHeight) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const [pen, matrix] = [canvas.getContext("2d"), this.matrix];
    pen.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(matrix));
    pen.lineCap = pen.lineJoin = "round";
    // The picture is drawn only where the strokes are, so no slow frame can show the rest.
    for (const [radius, covers, points] of [...this.strokes, ...unsent, this.stroke].filter(Boolean)) {
      pen.globalCompositeOperation = covers ? "destination-out" : "source-over";
      pen.lineWidth = (2 * radius * image.width) / WHOLE;
      pen.beginPath();
      for (let at = 0; at < points.length; at += 2) {
        const [x, y] = [(points[at] * image.width) / WHOLE, (points[at + 1] * image.height) / WHOLE];
        if (!at) pen.moveTo(x - 0.1, y);
        pen.lineTo(x, y);
      }
      pen.stroke();
    }
    pen.globalCompositeOperation = "source-in";
    pen.drawImage(image, 0, 0);
    pen.globalCompositeOperation = "destination-over";
    pen.fillStyle = getComputedStyle(canvas).color;
    pen.fillRect(0, 0, image.width, image.height);
    $(".f-hint", this).hidden = Boolean(this.strokes.length || unsent.length || this.stroke);
    for (const pin of $$(".f-pin", this)) {
      const [x, y] = [(pin.dataset.x * image.width) / WHOLE, (pin.dataset.y * image.height) / WHOLE];
      const at = matrix.transformPoint({ x, y });
      Object.assign(pin.style, { left: `${at.x}px`, top: `${at.y}px`, visibility: "visible" });
    }
  }

  // Moves the picture, so that what was under one point of the screen is under another.
  drag(from, to, scale = 1) {
    const held = this.shares(from);
    this.view.zoom = Math.min(ZOOMS[1], Math.max(ZOOMS[0], this.view.zoom * scale));
    const now = this.shares(to);
    for (const axis of "xy") {
      this.view[axis] = Math.min(1, Math.max(0, this.view[axis] + held[axis] - now[axis]));
    }
    this.draw();
  }

  get middle() {
    return { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 };
  }

  zoom(scale, about = this.middle) {
    this.drag(about, about, scale);
  }

  strokeFrom(point) {
    const { a, b } = this.matrix;
    const radius = Math.round((FINGER * WHOLE) / (Math.hypot(a, b) * this.image.width));
    return [Math.min(200, Math.max(1, radius)), tool === "cover", this.place(point)];
  }

  touch(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, this.under(event));
    this.start = this.fingers.size === 1 ? this.under(event) : null;
    this.stroke = null; // a second finger means that the first was not rubbing
    $("form", this).hidden = true;
  }

  slide(event) {
    const [from, to] = [this.fingers.get(event.pointerId), this.under(event)];
    const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
    if (!from || (this.fingers.size === 1 && apart(from, to) < SLOP)) return;
    this.fingers.set(event.pointerId, to);
    const other = [...this.fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.start && tool !== "move") this.stroke = this.strokeFrom(this.start);
    this.start = null;
    if (other) {
      const between = (one) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
      this.drag(between(from), between(to), apart(to, other) / (apart(from, other) || 1));
    } else if (this.stroke) {
      if (this.stroke[2].length < 2 * MOST_POINTS) this.stroke[2].push(...this.place(to));
      this.draw();
    } else this.drag(from, to);
  }

  lift(event) {
    this.fingers.delete(event.pointerId);
    if (this.stroke) this.rub(this.stroke);
    else if (this.start && event.type === "pointerup") this.tap(this.start);
    this.stroke = this.start = null;
  }

  rub(stroke) {
    if (unsent.push(stroke) === 1) sendStrokes(this.dataset.rub);
    this.draw();
  }

  // A tap pins the party's area, or if that is pinned already, asks which.
  tap(point) {
    this.tapped = this.place(point);
    if (this.dataset.unpinned) this.pin(this.dataset.unpinned);
    else $("form", this).hidden = false;
  }

  async pin(key) {
    if (!key.trim()) return;
    this.view.hasJustPinned = true;
    tell(await sendLine(`${this.dataset.pin} ${this.tapped} ${key}`));
  }

  type(event) {
    const step = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    const { x, y } = this.middle;
    if (step) this.drag({ x, y }, { x: x + step[0] * FINGER, y: y + step[1] * FINGER });
    else if (event.key === " ") this.rub(this.strokeFrom({ x, y }));
    else if (event.key === "Enter") this.tap({ x, y });
    else return;
    event.preventDefault();
  }

  choose(name) {
    tool = name;
    for (const each of $$("[data-tool]", this)) each.ariaPressed = each.dataset.tool === tool;
  }

  press(button) {
    const does = button?.dataset ?? {};
    if (does.tool) this.choose(does.tool);
    else if ("shuts" in does) $("form", this).hidden = true;
    else if (does.zoom && this.view) this.zoom(Number(does.zoom));
    else if ("turn" in does && this.view) {
      this.view.turns = (this.view.turns + 1) % 4;
      this.draw();
    }
  }
}

customElements.define("keeper-fog", Fog);
