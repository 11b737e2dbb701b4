// Puts what the server drew on the page, and keeps the newest result in view.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const state = () => document.body.dataset.state;
export const campaign = () => $("h1 b").textContent;

// A part that has not changed is left alone, and so is a finger that is on it.
const drawn = Object.fromEntries($$("[data-part]").map((each) => [each.id, each.innerHTML]));
// The id of the first fact of the newest result. A page opens at the place where the party is.
let firstNew = $("#foes .card, .question") ? null : $$(".scene").at(-1)?.dataset.fact;

export function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template;
}

export function fill(element, html) {
  const had = element.contains(document.activeElement) && document.activeElement !== element;
  const line = document.activeElement?.dataset.line;
  element.innerHTML = html.trim();
  applyStyles(element);
  if (had) {
    const buttons = $$("button, input, [data-line]", element);
    const next = buttons.find((each) => line && each.dataset.line === line) ?? buttons[0];
    next?.focus({ preventScroll: true });
  }
}

// The page's policy allows no style attribute.
export function applyStyles(element) {
  for (const each of $$("[data-style]", element)) each.style.cssText = each.dataset.style;
}

export function spoken(element) {
  const pieces = $$("p:not(.typed), td", element.cloneNode(true));
  for (const piece of pieces) $(".dice", piece)?.remove();
  return pieces.map((piece) => piece.textContent).join(" ");
}

// Gives what is new in the log, as text.
export function update({ state: id, parts, reply }) {
  const newest = Number($$("[data-fact]").at(-1)?.dataset.fact ?? 0);
  const [moved, was] = [id !== state(), campaign()];
  document.body.dataset.state = id;
  for (const [name, html] of Object.entries(parts)) {
    if (drawn[name] !== html && drawn[name] !== parsed(html).innerHTML) fill($(`#${name}`), html);
    drawn[name] = html;
  }
  const news = $$("[data-fact]").filter((each) => Number(each.dataset.fact) > newest);
  if (moved) {
    // A line that leaves the log as it was, such as a rub of the fog, leaves it where it was.
    const isAsItWas = !reply && newest === Number($$("[data-fact]").at(-1)?.dataset.fact);
    if (!isAsItWas) firstNew = campaign() === was ? news[0]?.dataset.fact : null;
    if (firstNew) for (const each of news) each.classList.add("new");
    $("#moves").scrollTop = 0;
    $("#all-moves").ariaPressed = false;
    document.dispatchEvent(new Event("moved"));
  } else firstNew = null; // the line only showed something, which is now the newest result
  return campaign() === was ? news.map(spoken).join(" ") : campaign();
}

// Tells a screen reader, which would otherwise have to go and look.
export function say(...pieces) {
  $("#said").textContent = [...pieces, $("#asking").textContent].join(" ").trim();
}

// The top of the newest result, within the log.
function topOfResult() {
  const fact = $(`[data-fact="${firstNew}"]`);
  const start = fact ?? ($("#reply").firstChild ? $("#reply") : $("#log > :last-child"));
  return start ? start.offsetTop - 6 : $("#story").scrollHeight;
}

const LEAST_TABLE = 96; // pixels, under which a map shows nothing and is left out

// The map, and then the moves, give way to the newest result.
export function arrange() {
  const [story, moves] = [$("#story"), $("#moves")];
  document.title = campaign();
  const end = $("#reply").firstChild ? $("#reply") : $("#log");
  const height = end.offsetTop + end.offsetHeight + 8 - topOfResult();
  story.style.setProperty("--newest", `${height}px`);
  $("#table").classList.remove("squeezed");
  $("#table").classList.toggle("squeezed", $("#table").clientHeight < LEAST_TABLE);
  const isOpen = $("#all-moves").ariaPressed === "true";
  $("#all-moves").hidden = true;
  $("#all-moves").hidden = !isOpen && moves.scrollHeight <= moves.clientHeight + 8;
  // Of a result that is too long, the start is shown; but of a whole fight or a question, the end.
  const showsEnd = (height > 3 * story.clientHeight || $(".question")) && !$("#reply").firstChild;
  story.scrollTop = showsEnd ? story.scrollHeight : topOfResult();
}
