// The sheet that opens over the page. Each panel goes on top of the last, which Back returns to.

import { ask, refusal, settle, showWorking } from "./link.js";
import { $, applyStyles, arrange, parsed, state } from "./show.js";

const sheet = $("#sheet");
const leaves = $("#leaves");
let stack = [];
let opening = 0;

function showTop() {
  const { panel, scroll } = stack.at(-1);
  leaves.replaceChildren(panel);
  $("#sheet-title").textContent = panel.dataset.title;
  $("#sheet-back").hidden = stack.length < 2;
  if (!sheet.open) sheet.showModal();
  leaves.scrollTop = scroll;
  $("#sheet-title").focus();
}

export function push(html, chosenIn = state()) {
  const panel = parsed(html).content.firstElementChild;
  panel.dataset.state = chosenIn;
  applyStyles(panel);
  if (!sheet.open) stack = [];
  else stack.at(-1).scroll = leaves.scrollTop;
  stack.push({ panel, scroll: 0 });
  showTop();
  document.dispatchEvent(new CustomEvent("opened", { detail: panel }));
  settle();
}

export async function open(wanted) {
  const [mine, chosenIn] = [++opening, state()];
  showWorking();
  try {
    const { panel } = await ask("/panel", { method: "POST", body: JSON.stringify(wanted) });
    if (mine === opening) push(panel, chosenIn);
  } catch (error) {
    (sheet.open ? leaves : $("#reply")).prepend(refusal(error.message));
    arrange();
    settle();
  }
}

export function close() {
  sheet.close();
  leaves.replaceChildren();
}

$("#sheet-back").addEventListener("click", () => {
  stack.pop();
  showTop();
});
