// A module's own map under fog. A finger rubs it clear, two move it, and a tap sets a pin.

import { isSettling, sendLine, tell } from "./link.js";
import { $, $$ } from "./show.js";

const WHOLE = 1000; // keeper counts places in thousandths of the picture
const FINGER = 22; // the radius of a rub, in pixels
const SLOP = 8; // a finger that moves less than this has tapped
const MOST_POINTS = 300;
const CLOSE = 720; // the picture's width in pixels, at least, when it follows the party
const WIDEST = 9000;

// The element is drawn anew with each move, so what the player has set up is kept here.
const images = new Map();
const views = new Map();
const unsent = [];

function imageOf(key) {
  if (!images.has(key)) {
    const image = Object.assign(new Image(), { src: `/picture/${key}` });
    images.set(key, image.decode().then(() => image));
  }
  return images.get(key);
}

async function sendStrokes(verb) {
  while (unsent.length) {
    // Keeper takes no other line while it is asking something.
    while (isSettling() || $(".question")) await new Promise((resolve) => setTimeout(resolve, 30));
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
    this.boxes = JSON.parse(this.dataset.boxes);
    if (!views.has(this.dataset.picture)) {
      const tool = this.boxes.length ? "move" : "rub";
      const turns = Number(localStorage.getItem(`turns ${this.dataset.picture}`));
      views.set(this.dataset.picture, { x: 0.5, y: 0.5, scale: 0, turns, tool });
    }
    this.view = views.get(this.dataset.picture);
    this.addEventListener("click", (event) => this.press(event.target.closest("button")));
    $("form", this).addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.pin(event.submitter.value);
    });
    this.choose(this.view.tool);
    this.image = await imageOf(this.dataset.picture).catch(() => null);
    $(".f-trouble", this).hidden = Boolean(this.image);
    if (!this.image || !this.isConnected) return;
    this.follow();
    this.canvas.onpointerdown = (event) => this.touch(event);
    this.canvas.onpointermove = (event) => this.slide(event);
    this.canvas.onpointerup = this.canvas.onpointercancel = (event) => this.lift(event);
    this.canvas.onclick = () => this.start && this.tap(this.start);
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
    const pin = $(".f-pin.here", this) ?? (this.boxes.length ? $(".f-pin", this) : null);
    if (pin && this.view.followed !== pin.dataset.line && !this.view.hasJustPinned) {
      Object.assign(this.view, { x: pin.dataset.x / WHOLE, y: pin.dataset.y / WHOLE });
      this.view.scale ||= CLOSE / this.image.width;
    }
    Object.assign(this.view, { followed: pin?.dataset.line, hasJustPinned: false });
  }

  // The view as it fits the canvas just now: no smaller than the whole picture, nor past its edge.
  get fitted() {
    const { clientWidth, clientHeight } = this.canvas;
    const [across, down] = this.view.turns % 2 ? [clientHeight, clientWidth] : [clientWidth, clientHeight];
    const { width, height } = this.image;
    const scale = Math.max(this.view.scale, Math.min(across / width, down / height));
    const within = (share, half) => (half > 0.5 ? 0.5 : Math.min(1 - half, Math.max(half, share)));
    const x = within(this.view.x, across / (2 * scale * width));
    return { x, y: within(this.view.y, down / (2 * scale * height)), scale };
  }

  // From the picture's pixels to the screen's.
  get matrix() {
    const { x, y, scale } = this.fitted;
    return new DOMMatrix()
      .translate(this.middle.x, this.middle.y)
      .rotate(90 * this.view.turns)
      .scale(scale)
      .translate(-x * this.image.width, -y * this.image.height);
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
    if (!image || !canvas.clientWidth || !canvas.clientHeight) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const [pen, matrix] = [canvas.getContext("2d"), this.matrix];
    pen.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(matrix));
    pen.lineCap = pen.lineJoin = "round";
    const at = (x, y) => [(x * image.width) / WHOLE, (y * image.height) / WHOLE];
    pen.filter = `blur(${3 * devicePixelRatio}px)`;
    pen.beginPath();
    for (const [left, top, right, bottom] of this.boxes) {
      pen.roundRect(...at(left, top), ...at(right - left, bottom - top), image.width / 60);
    }
    pen.fill();
    pen.filter = "none";
    // The picture is drawn only where the strokes are, so no slow frame can show the rest.
    for (const [radius, covers, points] of [...this.strokes, ...unsent, this.stroke].filter(Boolean)) {
      pen.globalCompositeOperation = covers ? "destination-out" : "source-over";
      pen.lineWidth = (2 * radius * image.width) / WHOLE;
      pen.beginPath();
      for (let next = 0; next < points.length; next += 2) {
        const [x, y] = at(points[next], points[next + 1]);
        if (!next) pen.moveTo(x - 0.1, y);
        pen.lineTo(x, y);
      }
      pen.stroke();
    }
    pen.globalCompositeOperation = "source-in";
    pen.drawImage(image, 0, 0);
    pen.globalCompositeOperation = "destination-over";
    pen.fillStyle = getComputedStyle(canvas).color;
    pen.fillRect(0, 0, image.width, image.height);
    const isBegun = this.boxes.length || this.strokes.length || unsent.length || this.stroke;
    $(".f-hint", this).hidden = Boolean(isBegun || $(".f-pin", this));
    for (const pin of $$(".f-pin", this)) {
      const [x, y] = at(pin.dataset.x, pin.dataset.y);
      const point = matrix.transformPoint({ x, y });
      Object.assign(pin.style, { left: `${point.x}px`, top: `${point.y}px`, visibility: "inherit" });
    }
  }

  // Moves the picture, so that what was under one point of the screen is under another.
  drag(from, to, scale = 1) {
    const held = this.shares(from);
    this.view.scale = Math.min(WIDEST / this.image.width, this.fitted.scale * scale);
    const [now, { x, y }] = [this.shares(to), this.fitted];
    Object.assign(this.view, { x: x + held.x - now.x, y: y + held.y - now.y });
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
    return [Math.min(200, Math.max(1, radius)), this.view.tool === "cover", this.place(point)];
  }

  touch(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, this.under(event));
    this.start = this.fingers.size === 1 ? this.under(event) : null;
    this.stroke = null; // a second finger means that the first was not rubbing
    this.askWhich(null);
  }

  slide(event) {
    const [from, to] = [this.fingers.get(event.pointerId), this.under(event)];
    const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
    if (!from || (this.fingers.size === 1 && apart(from, to) < SLOP)) return;
    this.fingers.set(event.pointerId, to);
    const other = [...this.fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.start && this.view.tool !== "move") this.stroke = this.strokeFrom(this.start);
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
    this.stroke = null;
  }

  rub(stroke) {
    if (unsent.push(stroke) === 1) sendStrokes(this.dataset.rub);
    this.draw();
  }

  // A tap pins the party's area, or if that is pinned already, asks which.
  tap(point) {
    this.tapped = this.place(point);
    if (this.dataset.unpinned) this.pin(this.dataset.unpinned);
    else this.askWhich(point);
  }

  askWhich(point) {
    $("form", this).hidden = $(".f-mark", this).hidden = !point;
    if (point) Object.assign($(".f-mark", this).style, { left: `${point.x}px`, top: `${point.y}px` });
  }

  async pin(key) {
    this.askWhich(null);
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
    this.view.tool = name;
    for (const each of $$("[data-tool]", this)) each.ariaPressed = each.dataset.tool === name;
  }

  press(button) {
    const does = button?.dataset ?? {};
    if (does.tool) this.choose(does.tool);
    else if ("shuts" in does) this.askWhich(null);
    else if (does.zoom && this.image) this.zoom(Number(does.zoom));
    else if ("turn" in does && this.image) {
      this.view.turns = (this.view.turns + 1) % 4;
      localStorage.setItem(`turns ${this.dataset.picture}`, this.view.turns);
      this.draw();
    }
  }
}

customElements.define("keeper-fog", Fog);
