// What each tap and key does.

import { isSettling, look, offers, play, send, watch } from "./link.js";
import { $, arrange, centerMap, closeBook, showNewest, state } from "./show.js";

const note = $("#note textarea");
const command = $("#type input");
const isWide = () => matchMedia("(min-width: 56rem)").matches;
const typed = [];
let recalled = 0;

function openTray(name, focus = true) {
  for (const button of document.querySelectorAll("nav [aria-controls]")) {
    const tray = $(`#${button.getAttribute("aria-controls")}`);
    if (tray.id !== name && tray.contains(document.activeElement)) button.focus();
    tray.hidden = tray.id !== name;
    button.setAttribute("aria-expanded", !tray.hidden);
  }
  if (name && focus) $(`#${name} :is(textarea, input, [data-line])`).focus();
  if (name === "type") offer();
}

const closeTray = () => openTray(isWide() ? "type" : null, false);

function showTable(shown) {
  $("#show-table").setAttribute("aria-pressed", shown);
  centerMap();
  showNewest();
}

// The half-written note. A browser may refuse to store anything, and play must go on.

function stored(key, text) {
  try {
    if (text !== undefined) localStorage.setItem(key, text);
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

function setDraft(text) {
  if (note.value !== text) note.value = text;
  stored("note", text);
  stored("sent", "");
}

async function saveNote() {
  const text = note.value;
  stored("sent", newestNote()?.closest("li").dataset.entry ?? "0");
  const accepted = await play(`note ${text}`);
  if (accepted && note.value === text) {
    setDraft("");
    closeTray();
  }
}

const newestNote = () => [...document.querySelectorAll("#log .prose")].at(-1);

// A note may have been saved, and the answer lost on its way back.
function dropSavedDraft() {
  const [newest, after] = [newestNote(), stored("sent")];
  const isNewer = after && Number(newest?.closest("li").dataset.entry) > Number(after);
  if (isNewer && newest.textContent === note.value.trim()) setDraft("");
}

// The command line.

async function offer() {
  const line = command.value;
  const found = await offers(line);
  if (line !== command.value) return;
  const buttons = found.map(({ text, replaces, about }) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    Object.assign(button, { textContent: text, title: about });
    const kept = [...line].slice(0, [...line].length - replaces).join("");
    button.dataset.completes = kept + text + (text.endsWith("=") ? "" : " ");
    return button;
  });
  $("#offers").replaceChildren(...buttons);
  $("#offers").dataset.for = line;
  $("#offers").scrollLeft = 0;
}

function setCommand(text) {
  command.value = text;
  command.focus();
  offer();
}

async function sendCommand() {
  const line = command.value;
  if (!(await play(line))) return;
  recalled = typed.push(line);
  if (command.value === line) command.value = "";
  showTable(false);
  closeTray();
}

command.addEventListener("input", offer);
command.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const first = $("#offers").dataset.for === command.value && $("#offers button");
  if (step) {
    recalled = Math.min(Math.max(recalled + step, 0), typed.length);
    setCommand(typed[recalled] ?? "");
  } else if (event.key === "Tab" && !event.shiftKey && first && /\S$/.test(command.value)) {
    setCommand(first.dataset.completes);
  } else return;
  event.preventDefault();
});

// Forms, taps and keys.

async function begin(form) {
  const chosen = Object.fromEntries(new FormData(form));
  if (!(await send("/begin", JSON.stringify(chosen)))) return;
  closeBook();
  if (chosen.party === "own") {
    openTray("type");
    setCommand("add ");
  }
}

function upload(form) {
  const { file, ...fields } = Object.fromEntries(new FormData(form));
  closeBook(); // what comes of it is told in the log
  send(`/upload?${new URLSearchParams({ ...fields, name: file.name, state: state() })}`, file);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.sends) play(`${form.dataset.sends} ${form.elements.text.value}`);
  else ({ note: saveNote, type: sendCommand, begin, upload })[form.id](form);
});

async function tap(target) {
  if (isSettling()) return;
  const accepted = await play(target.dataset.line);
  if (accepted && "closes" in target.dataset) closeBook();
  if (accepted && target.role === "switch") closeTray();
  if (!$("#book").open) showTable(false);
}

function dismiss(reply) {
  reply.replaceChildren();
  $(reply.id === "found" ? "#book-title" : "#story").focus();
}

function press(target) {
  const tray = target.getAttribute("aria-controls");
  if (target.dataset.line) tap(target);
  else if (target.dataset.completes) setCommand(target.dataset.completes);
  else if (target.dataset.digit) target.form.elements.text.value += target.dataset.digit;
  else if (tray) openTray($(`#${tray}`).hidden ? tray : null);
  else if (target.matches(".dismiss")) dismiss(target.parentElement);
  else if (target.id === "show-table") showTable(target.ariaPressed !== "true");
  else if (target.id === "open-book") $("#book").showModal();
  else if (target.id === "close-book") closeBook();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, [data-line]");
  if (target) press(target);
  else if (event.target === $("#book") && state()) closeBook();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (event.repeat && target.matches("[data-line]") && key === "Enter") event.preventDefault();
  if ($("#book").open || event.repeat) return;
  if (key === "Escape") {
    closeTray();
    $("#moves :is([data-line], input)")?.focus();
  } else if (target === note && key === "Enter" && isChord) {
    $("#note").requestSubmit();
  } else if (!isChord && !target.matches("input, textarea")) {
    const isSpot = target.matches("g[data-line]") && ["Enter", " "].includes(key);
    const button = isSpot ? target : $(`[data-key="${CSS.escape(key)}"]`);
    if (!button) return;
    event.preventDefault();
    if (button.hasAttribute("aria-controls")) openTray(button.getAttribute("aria-controls"));
    else press(button);
  }
});

// A tap on a completion must not take the focus, or a phone's keyboard would close and open.
$("#offers").addEventListener("mousedown", (event) => event.preventDefault());
$("#book").addEventListener("close", () => state() || arrange());
$("#begin").addEventListener("change", ({ currentTarget: form }) => {
  form.querySelector("fieldset").disabled = form.elements.game.selectedIndex > 0;
});
note.addEventListener("input", () => setDraft(note.value));
addEventListener("storage", () => (note.value = stored("note")));
document.addEventListener("visibilitychange", () => look(dropSavedDraft));
new ResizeObserver(showNewest).observe($("#story"));
new ResizeObserver(centerMap).observe($("#table"));

history.replaceState(null, "", "/"); // the cookie stands for the key from here on
note.value = stored("note");
dropSavedDraft();
if (note.value) openTray("note", false);
else closeTray();
arrange();
watch(dropSavedDraft);
