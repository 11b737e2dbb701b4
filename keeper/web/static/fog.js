// A module's own map under fog. A finger rubs it clear, two move it, and a tap sets a pin.

import { isSettling, sendLine, tell } from "./link.js";
import { $, $$ } from "./show.js";

const WHOLE = 1000; // keeper counts places in thousandths of the picture
const FINGER = 22; // the radius of a rub, in pixels
const SLOP = 8; // a finger that moves less than this has tapped
const MOST_POINTS = 300;
const CLOSE = 720; // the picture's width in pixels, at least, when it follows the party
const WIDEST = 9000;
const MARGINS = [72, 22]; // the pixels kept between a framed pin and the sides, and the top and bottom
const BLURRED = 72; // a peek has this many pixels across: enough for the lie of the land, and no key
const LINGER = 600; // milliseconds that a peek outlasts the finger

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

const spotOf = (pin) => ({ x: pin.dataset.x / WHOLE, y: pin.dataset.y / WHOLE });

// Shrinks a picture by halves, since not every browser has a canvas's blur.
function blurred(picture) {
  if (picture.width <= BLURRED) return picture;
  const width = Math.max(BLURRED, Math.floor(picture.width / 2));
  const height = Math.ceil((picture.height * width) / picture.width);
  const half = Object.assign(document.createElement("canvas"), { width, height });
  half.getContext("2d").drawImage(picture, 0, 0, width, height);
  return blurred(half);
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
    this.addEventListener("click", (event) => this.press(event));
    $("form", this).addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.pin(event.submitter.value);
    });
    this.choose(this.view.tool === "unpin" ? this.view.before : this.view.tool);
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
    const peek = $("[data-peek]", this);
    peek.onpointerdown = () => this.peek(true);
    peek.onkeydown = ({ key }) => ["Enter", " "].includes(key) && this.peek(true);
    peek.onpointerup = peek.onpointerleave = peek.onkeyup = peek.onblur = () => this.peek(false);
    peek.oncontextmenu = (event) => event.preventDefault();
    this.watcher = new ResizeObserver(() => this.keepingParty(this.view.showedParty));
    this.watcher.observe(this.canvas);
  }

  disconnectedCallback() {
    this.watcher?.disconnect();
  }

  // Where the party is, in shares of the picture: its pin, or failing that the newest rub.
  get party() {
    const pin = $(".f-pin.here", this) ?? (this.boxes.length ? $(".f-pin", this) : null);
    if (pin) return spotOf(pin);
    const rubbed = [...this.strokes, ...unsent].findLast(([, covers]) => !covers)?.[2];
    if (rubbed) return { x: rubbed.at(-2) / WHOLE, y: rubbed.at(-1) / WHOLE };
    return $$(".f-pin", this).map(spotOf).at(-1);
  }

  get showsParty() {
    if (!this.party) return false;
    const { x, y } = this.onScreen(this.party);
    return x >= 0 && y >= 0 && x <= this.canvas.clientWidth && y <= this.canvas.clientHeight;
  }

  // The view goes back to the party whenever it moves to a pin.
  follow() {
    const pin = $(".f-pin.here", this) ?? (this.boxes.length ? $(".f-pin", this) : null);
    const hasMoved = pin && this.view.followed !== pin.dataset.line;
    if (hasMoved && !this.view.hasJustPinned) this.view.follows = true;
    Object.assign(this.view, { followed: pin?.dataset.line, hasJustPinned: false });
  }

  // The canvas's size along the picture's width, and along its height.
  get room() {
    const { clientWidth, clientHeight } = this.canvas;
    return this.view.turns % 2 ? [clientHeight, clientWidth] : [clientWidth, clientHeight];
  }

  // Frames the party with its ways on, but for any that would make the picture too small to read.
  frameParty() {
    const { party, image } = this;
    const usual = this.view.liked ?? CLOSE / image.width;
    const margins = this.view.turns % 2 ? MARGINS.toReversed() : MARGINS;
    const [across, down] = this.room.map((size, at) => size - 2 * margins[at]);
    const framing = (spots) => {
      const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
      const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
      const scale = Math.min(usual, across / ((right - left) * image.width), down / ((bottom - top) * image.height));
      return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
    };
    const away = ({ x, y }) => Math.hypot(x - party.x, y - party.y);
    const framed = [party];
    for (const way of $$(".f-pin.near", this).map(spotOf).sort((a, b) => away(a) - away(b))) {
      if (framing([...framed, way]).scale >= usual / 2.5) framed.push(way);
    }
    Object.assign(this.view, framed[1] ? framing(framed) : { ...party, scale: usual });
  }

  // The view as it fits the canvas just now: no smaller than the whole picture, nor past its edge.
  get fitted() {
    const [across, down] = this.room;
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

  onScreen({ x, y }) {
    return this.matrix.transformPoint({ x: x * this.image.width, y: y * this.image.height });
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
    if (this.view.follows && this.party) this.frameParty();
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
    pen.imageSmoothingQuality = "high";
    if (this.peeked) pen.drawImage(this.peeked, 0, 0, image.width, image.height);
    pen.fillStyle = getComputedStyle(canvas).color;
    pen.fillRect(0, 0, image.width, image.height);
    const isBegun = this.boxes.length || this.strokes.length || unsent.length || this.stroke;
    $(".f-hint", this).hidden = Boolean(isBegun || this.peeked || $(".f-pin", this));
    for (const pin of $$(".f-pin", this)) {
      const point = this.onScreen(spotOf(pin));
      Object.assign(pin.style, { left: `${point.x}px`, top: `${point.y}px`, visibility: "inherit" });
    }
    $("[data-fit]", this).textContent = this.party && !this.view.follows ? "Party" : "Whole";
    this.view.showedParty = this.showsParty;
  }

  // Draws after a change of size or a turn, which must not lose a party that was in view.
  keepingParty(wasShown) {
    if (wasShown && this.canvas.clientHeight && !this.showsParty) Object.assign(this.view, this.party);
    this.draw();
  }

  peek(isHeld) {
    clearTimeout(this.lingering);
    const show = (peeked) => Object.assign(this, { peeked }).draw();
    if (isHeld) show(this.peeked ?? blurred(this.image));
    else if (this.peeked) this.lingering = setTimeout(show, LINGER, null);
  }

  // Goes to the party, or from there to the whole picture.
  fit() {
    this.view.follows = Boolean(this.party) && !this.view.follows;
    if (!this.view.follows) this.view.scale = 0;
    this.draw();
  }

  // Moves the picture, so that what was under one point of the screen is under another.
  drag(from, to, scale = 1) {
    const held = this.shares(from);
    this.view.follows = false;
    this.view.scale = Math.min(WIDEST / this.image.width, this.fitted.scale * scale);
    if (scale !== 1) this.view.liked = Math.max(this.view.scale, CLOSE / 2 / this.image.width);
    const [now, { x, y }] = [this.shares(to), this.fitted];
    Object.assign(this.view, { x: x + held.x - now.x, y: y + held.y - now.y });
    this.draw();
  }

  get middle() {
    return { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 };
  }

  // With no point given, it closes in on the party, unless the player has moved away from it.
  zoom(scale, about) {
    const held = about ?? (this.showsParty ? this.onScreen(this.party) : this.middle);
    this.drag(held, about ?? this.middle, scale);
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
    if (this.start && ["rub", "cover"].includes(this.view.tool)) this.stroke = this.strokeFrom(this.start);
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
    this.view.follows &&= Boolean($(".f-pin.here", this)); // or it would jump after each rub
    if (unsent.push(stroke) === 1) sendStrokes(this.dataset.rub);
    this.draw();
  }

  // A tap pins the party's area, or if that is pinned already, asks which.
  tap(point) {
    this.tapped = this.place(point);
    if (this.view.tool === "unpin") this.choose(this.view.before);
    else if (this.dataset.unpinned) this.pin(this.dataset.unpinned);
    else this.askWhich(point);
  }

  askWhich(point) {
    $("form", this).hidden = $(".f-mark", this).hidden = !point;
    if (point) Object.assign($(".f-mark", this).style, { left: `${point.x}px`, top: `${point.y}px` });
  }

  async pin(key) {
    this.askWhich(null);
    Object.assign(this.view, { hasJustPinned: true, follows: false });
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
    if (name === "unpin" && this.view.tool !== name) this.view.before = this.view.tool;
    this.view.tool = this.dataset.using = name;
    for (const each of $$("[data-tool]", this)) each.ariaPressed = each.dataset.tool === name;
  }

  async unpin(line) {
    this.choose(this.view.before);
    this.view.follows = false;
    tell(await sendLine(line));
  }

  press(event) {
    const does = event.target.closest("button")?.dataset ?? {};
    if (does.x && this.view.tool === "unpin") {
      event.stopPropagation(); // or the party would go there
      if (does.removal) this.unpin(does.removal);
    } else if (does.tool) this.choose(does.tool);
    else if ("fit" in does && this.image) this.fit();
    else if ("shuts" in does) this.askWhich(null);
    else if (does.zoom && this.image) this.zoom(Number(does.zoom));
    else if ("turn" in does && this.image) {
      this.view.turns = (this.view.turns + 1) % 4;
      localStorage.setItem(`turns ${this.dataset.picture}`, this.view.turns);
      this.keepingParty(this.view.showedParty);
    }
  }
}

customElements.define("keeper-fog", Fog);
