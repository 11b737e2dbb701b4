// What each tap and key does.

import { submit } from "./forms.js";
import { advise, isSettling, look, send, sendForm, sendLine, tell, watch } from "./link.js";
import { note, saveNote } from "./note.js";
import { close, open, push } from "./sheet.js";
import { $, $$, applyStyles, arrange, state } from "./show.js";
import { sendCommand } from "./typing.js";

const TAPPED = "button, [data-line], [data-thing]";
const dice = []; // the faces that have been tapped and not yet answered

function openTray(name, focus = true) {
  for (const button of $$("nav [aria-controls]")) {
    const tray = $(`#${button.getAttribute("aria-controls")}`);
    if (tray.id !== name && tray.contains(document.activeElement)) button.focus();
    tray.hidden = tray.id !== name;
    button.ariaExpanded = !tray.hidden;
  }
  if (name && focus) $(`#${name} :is(textarea, input, [data-line])`).focus();
  arrange();
}

function toggle(button, isOn = button.ariaPressed !== "true") {
  button.ariaPressed = isOn;
  arrange();
}

async function play(target) {
  if (isSettling()) return;
  const { line, script, sure } = target.dataset;
  const chosenIn = target.closest(".panel")?.dataset.state ?? state();
  const tapped = sure !== undefined ? null : target.closest("#table") ? "board" : "button";
  const answer = await (script
    ? send("/begin", JSON.stringify({ script, state: chosenIn }))
    : sendLine(line, { tapped, state: chosenIn }));
  if (answer.panel) return push(answer.panel, chosenIn);
  close();
  if (target.role === "switch") openTray(null);
  $("#show-table").ariaPressed = false;
  tell(answer);
}

// Dice are tapped faster than keeper answers, so they wait their turn. Two alike are two dice.
async function tapDie(key) {
  const keypad = key.parentElement;
  if (isSettling() && keypad.ariaDisabled !== "false") return;
  keypad.ariaDisabled = false; // from its first tap on, it takes every one
  if (dice.push(key) > 1) return;
  while (dice.length) {
    const answer = await sendLine(dice[0].dataset.die);
    dice.shift();
    if (dice.length && !(answer.ok && dice[0].isConnected)) {
      const spare = dice.splice(0).map((each) => each.dataset.key);
      answer.failure ??= `Keeper did not ask for these, so they are not used: ${spare.join(", ")}.`;
    }
    tell(answer);
  }
}

function press(target) {
  const does = { ...target.closest("[data-thing]")?.dataset, ...target.dataset };
  const tray = target.getAttribute("aria-controls");
  if (does.line || does.script) play(target);
  else if (does.die) tapDie(target);
  else if (does.digit) target.form.elements.text.value += does.digit;
  else if (does.form) open({ form: JSON.parse(does.form) });
  else if (does.thing) open({ thing: [does.thing, does.name] });
  else if (does.sheet) open({ sheet: does.sheet });
  else if ("closes" in does) close();
  else if (tray) openTray($(`#${tray}`).hidden ? tray : null);
  else if (target.matches("#show-table, #all-moves")) toggle(target);
}

document.addEventListener("click", (event) => {
  const target = event.target.closest(TAPPED);
  if (target) press(target);
  else if (event.target === $("#sheet") && !isSettling()) close();
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const { asked, opens, sends } = form.dataset;
  const values = Object.fromEntries(new FormData(form));
  if (asked) submit(form, submitter);
  else if (opens) open({ form: { command: opens, values } });
  else if (sends) {
    tell(await sendForm({ command: sends, values }));
    form.reset();
  } else if (await (form.id === "note" ? saveNote() : sendCommand())) {
    $("#show-table").ariaPressed = false;
    if (form.id === "note" || !matchMedia("(hover: hover)").matches) openTray(null);
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (event.repeat && target.matches(TAPPED) && key === "Enter") event.preventDefault();
  if (target.matches("textarea") && key === "Enter" && isChord) target.form.requestSubmit();
  if ($("#sheet").open || event.repeat || isChord || !state()) return;
  if (key === "Escape") {
    openTray(null);
    $("#moves :is(button, input)")?.focus();
  } else if (!target.matches("input, textarea")) {
    const button = $(`[data-key="${CSS.escape(key)}"]`);
    if (!button) return;
    event.preventDefault();
    if (button.hasAttribute("aria-controls")) openTray(button.getAttribute("aria-controls"));
    else press(button);
  }
});

document.addEventListener("visibilitychange", look);
addEventListener("resize", arrange);
new MutationObserver(arrange).observe($("#moves"), { childList: true, subtree: true });
new ResizeObserver(() => $("#table keeper-board")?.fitIfResized?.()).observe($("#table"));

history.replaceState(null, "", "/"); // the cookie stands for the key from here on
applyStyles(document.body);
openTray(note.value ? "note" : null, false);
advise();
watch();
