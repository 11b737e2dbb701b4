// Puts what the server drew on the page.

export const $ = (selector) => document.querySelector(selector);
export const state = () => document.body.dataset.state;

const drawn = {};

export function fill(element, html) {
  const had = element.contains(document.activeElement) && document.activeElement !== element;
  const line = document.activeElement.dataset.line;
  element.innerHTML = html;
  applyStyles(element);
  if (had) {
    const buttons = [...element.querySelectorAll("[data-line], input")];
    const next = buttons.find((each) => each.dataset.line === line) ?? buttons[0];
    next?.focus({ preventScroll: true });
  }
}

function applyStyles(element) {
  for (const each of element.querySelectorAll("[data-style]")) {
    each.style.cssText = each.dataset.style;
  }
}

function turns() {
  const items = [...$("#log").children];
  return new Map(items.map((item) => [item.dataset.entry, spoken(item)]));
}

function spoken(element) {
  const pieces = element.querySelectorAll("p:not(.typed), td");
  return [...pieces].map((piece) => piece.textContent).join(" ");
}

// Gives what is new in the log, as text.
export function update({ state: id, parts }) {
  const before = turns();
  const moved = id !== state();
  const [wasWaiting, campaign] = [!state(), $("h1").textContent];
  document.body.dataset.state = id;
  for (const [name, html] of Object.entries(parts)) {
    if (drawn[name] !== html) fill($(`#${name}`), html);
    drawn[name] = html;
  }
  if (wasWaiting && id) closeBook();
  if (moved) arrange();
  if ($("h1").textContent !== campaign) return $("h1").textContent;
  const news = [...turns()].map(([entry, text]) => {
    const old = before.get(entry) ?? "";
    const isOlder = !old && Number(entry) < Number([...before.keys()][0]);
    return text.startsWith(old) && !isOlder ? text.slice(old.length) : "";
  });
  return news.join(" ").trim();
}

export function closeBook() {
  $("#book").close();
  $("#new").open = false;
  fill($("#found"), "");
}

// Tells a screen reader, which would otherwise have to go and look.
export function say(news, reply) {
  const question = $(".question")?.textContent ?? "";
  $("#said").textContent = [news, reply ? spoken(reply) : "", question].join(" ").trim();
}

export function arrange() {
  applyStyles(document.body);
  document.title = $("h1").textContent;
  if (!state()) {
    $("#new").open = true;
    if (!$("#book").open) $("#book").showModal();
  }
  $("#moves").scrollTop = 0;
  const newest = $("#log").lastElementChild?.offsetHeight ?? 0;
  $("#story").style.setProperty("--newest", `${newest + $("#reply").offsetHeight + 24}px`);
  centerMap();
  showNewest();
}

export function showNewest() {
  $("#story").scrollTop = $("#story").scrollHeight;
  const above = $("#story").getBoundingClientRect().top - $("#reply").getBoundingClientRect().top;
  if ($("#reply").firstChild && above > 0) $("#story").scrollTop -= above + 8;
}

export function centerMap() {
  const [figure, here] = [$("#table figure"), $("#table figure .match")];
  if (!here) return;
  const [frame, spot] = [figure.getBoundingClientRect(), here.getBoundingClientRect()];
  figure.scrollLeft += spot.left - frame.left - (frame.width - spot.width) / 2;
  figure.scrollTop += spot.top - frame.top - (frame.height - spot.height) / 2;
}
