// The command box, with its completions and its memory.

import { ask, sendLine, tell } from "./link.js";
import { $ } from "./show.js";

const command = $("#type input");
const typed = [];
let recalled = 0;
let completing = null; // a Tab that is waiting for keeper, which Enter must wait for too

async function completionsOf(line) {
  const found = await ask(`/offers?${new URLSearchParams({ line })}`).catch(() => []);
  return found.map(({ text, replaces, about }) => {
    const kept = [...line].slice(0, [...line].length - replaces).join("");
    return { text, about, line: kept + text + (text.endsWith("=") ? "" : " ") };
  });
}

async function offer() {
  const line = command.value;
  const found = line ? await completionsOf(line) : [];
  if (line !== command.value) return;
  const buttons = found.map((each) => {
    const button = document.createElement("button");
    button.addEventListener("click", () => setCommand(each.line));
    return Object.assign(button, { type: "button", textContent: each.text, title: each.about });
  });
  $("#offers").replaceChildren(...buttons);
  $("#offers").scrollLeft = 0;
}

function setCommand(text) {
  command.value = text;
  command.focus();
  offer();
}

// The offers on show may be for fewer letters than have been typed, so Tab asks afresh.
async function complete() {
  const line = command.value;
  const [first] = await completionsOf(line);
  if (!first) $("#type .main").focus();
  else if (command.value.startsWith(line)) setCommand(first.line + command.value.slice(line.length));
}

// Gives whether it was accepted.
export async function sendCommand() {
  await completing;
  const line = command.value;
  const answer = await sendLine(line);
  tell(answer);
  if (!answer.ok) return false;
  recalled = typed.push(line);
  if (command.value === line) command.value = "";
  offer();
  return true;
}

command.addEventListener("input", offer);
command.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step) {
    recalled = Math.min(Math.max(recalled + step, 0), typed.length);
    setCommand(typed[recalled] ?? "");
  } else if (event.key === "Tab" && !event.shiftKey && /\S$/.test(command.value)) {
    completing = complete();
  } else return;
  event.preventDefault();
});

// A tap on a completion must not take the focus, or a phone's keyboard would close and open.
$("#offers").addEventListener("mousedown", (event) => event.preventDefault());
